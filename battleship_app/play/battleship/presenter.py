"""Battleship in words: how to play, what the last shots did, and how the game ended."""

from battleship_app.games.battleship.battle import BattleView
from battleship_app.games.battleship.firing import SALVO_SHOTS, Firing
from battleship_app.games.battleship.options import head_start_of
from battleship_app.games.battleship.rule_sets import RULE_SETS
from battleship_app.games.battleship.ships import Fleet
from battleship_app.games.battleship.waters import Result, Shot
from battleship_app.games.match import Mode, Phase
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.play.battleship.choices import CHOICES, options_from, terms_of
from battleship_app.play.wording.protocol import Presenter, Stat, Words, called, whose
from battleship_app.web.rich_text import Line, Phrase, counted, plain

MOST_TOLD_IN_TURN = 5
"""More shots than this are grouped by result, which is shorter than one by one."""
CLOSE_CELLS = 2


_FIRING = {
    Firing.SINGLE: "Take turns to fire: pick a cell in the enemy waters.",
    Firing.SALVO: f"Take turns to aim at {SALVO_SHOTS} cells in the enemy waters, then press Fire. "
    "Pick a cell again to take it back.",
    Firing.STREAK: "Take turns to fire: pick a cell in the enemy waters. A hit lets you go again.",
    Firing.AFLOAT: "Take turns to aim at one cell for each of your ships afloat, then press Fire. "
    "Pick a cell again to take it back.",
}

_GOAL = "Hit every cell of a ship to sink it. Sink all their ships to win."

THE_BASICS = ["Each side has a hidden fleet.", _FIRING[Firing.SINGLE], _GOAL]

WAYS = {
    "handover": "Between turns both fleets are hidden, so you can swap seats.",
    "together": "Each of you fires at the grid with your name. No fleet shows, so both can watch.",
    "computer": "The computer cannot see your ships. Press Hint if you want help. "
    "The game then counts as practice.",
}


_HUNT = [
    "Pick a cell to fire at it. Nobody fires back.",
    "Hit every cell of a ship to sink it. Sink them all in as few shots as you can.",
    "You have one try, with no hints. You can leave, and go on later.",
]


def how_to_play(view: MatchView[BattleView]) -> list[str]:
    battle = view.game
    apart = "Ships keep a cell apart, so the shaded water round a sunk one is empty."
    ships = "Ships may touch." if battle.rules.touching else apart
    if battle.rules.named_hits:
        ships += " A hit gives the ship’s name."
    firing = _FIRING[battle.firing]
    if head_start := head_start_of(view.options):
        firing += f" {view.name_of(Seat.ONE)} begins with {head_start} free shots."
    steps = [f"Each side has a hidden fleet. {ships}", firing, _GOAL]
    match view.mode:
        case Mode.HOT_SEAT:
            return [*steps, WAYS["together" if view.side_by_side else "handover"]]
        case Mode.COMPUTER:
            return [*steps, WAYS["computer"]]
        case Mode.ONLINE | Mode.INVITE:
            return steps
        case Mode.HUNT:
            return [f"One fleet is hidden, the same for everyone. {ships}", *_HUNT]


def report(view: MatchView[BattleView]) -> list[Line]:
    """Where the opponent answers at once, the viewer's own shots stay on the page."""
    battle = view.game
    me, other = view.viewer, view.viewer.other
    if not view.log:
        return [[plain(_opening(view))]]
    if _is_for_both(view):
        shooter = view.log[-1].seat
        return [_shots(view, shooter, battle.last_move_of(shooter))]
    mine, reply = battle.last_move_of(me), battle.shots_since_move_of(me)
    lines = [_shots(view, seat, shots) for seat, shots in ((me, mine), (other, reply)) if shots]
    return lines[-1:] if view.mode is Mode.HOT_SEAT else lines


def _is_for_both(view: MatchView[BattleView]) -> bool:
    return view.phase is Phase.HANDOVER or view.spectating or view.side_by_side


def _opening(view: MatchView[BattleView]) -> str:
    battle = view.game
    if view.phase is Phase.PLACING:
        apart = "Keep them a cell apart, corners too."
        return (
            f"Put every ship on the grid. {'They may touch.' if battle.rules.touching else apart}"
        )
    if not view.begun:
        return "Each fleet is placed in secret."
    if view.mode is Mode.HUNT:
        return "One hidden fleet, and nobody fires back. The fewer shots, the better."
    if battle.free_shots:
        return f"{whose(view, Seat.ONE)} head start: {battle.free_shots} free shots."
    if view.side_by_side:
        return "Both fleets are hidden. Each of you fires at the grid with your name."
    if view.mode is Mode.ONLINE and view.phase is Phase.TURN:
        return f"You open fire against {view.name_of(view.viewer.other)}."
    return "You open fire." if view.phase is Phase.TURN else "The fleets are in position."


def _shots(view: MatchView[BattleView], shooter: Seat, shots: tuple[Shot, ...]) -> Line:
    battle = view.game
    to_owner = shooter is not view.viewer and not _is_for_both(view)
    afloat = battle.waters_of(view.viewer).afloat if to_owner and len(shots) == 1 else ()
    by_clock = next(move.by_clock for move in reversed(view.log) if move.seat is shooter)
    all_by_clock = by_clock and shots == battle.last_move_of(shooter)
    out_of_time = f"{whose(view, shooter)} time ran out"
    who = f"{out_of_time}, so the clock" if all_by_clock else called(view, shooter)
    line = shots_in_words(who, shots, "your" if to_owner else "the", afloat)
    if by_clock and not all_by_clock:
        line.append(plain(f" {out_of_time}, so the clock fired the last shot."))
    return line


def shots_in_words(
    who: str, shots: tuple[Shot, ...], article: str = "the", own_ships: Fleet = ()
) -> Line:
    if len(shots) > MOST_TOLD_IN_TURN:
        return _by_result(who, shots, article)
    line: Line = []
    for shot in shots:
        lead = f"; {shot.cell}: " if line else f"{who} fired at {shot.cell}: "
        word = Phrase(text=shot.result.value, tone=shot.result.value)
        if shot.sunk:
            line += [plain(f"{lead}{article} {shot.sunk.name} is "), word]
        else:
            line += [plain(f"{lead}a "), word]
        if shot.result is Result.HIT:
            if own := [ship for ship in own_ships if shot.cell in ship.cells]:
                line.append(plain(f" on your {own[0].name}"))
            elif shot.named:
                line.append(plain(f" on {article} {shot.named}"))
    return [*line, plain(".")]


def _by_result(who: str, shots: tuple[Shot, ...], article: str) -> Line:
    parts: list[Line] = []
    for result in (Result.MISS, Result.HIT):
        cells = [
            f"{shot.cell} ({shot.named})" if shot.named else str(shot.cell)
            for shot in shots
            if shot.result is result
        ]
        if cells:
            parts.append(
                [Phrase(text=result.value, tone=result.value), plain(f" at {', '.join(cells)}")]
            )
    sunk = Phrase(text=Result.SUNK.value, tone=Result.SUNK.value)
    parts += (
        [plain(f"{article} {s.sunk.name} "), sunk, plain(f" at {s.cell}")] for s in shots if s.sunk
    )
    first, *others = parts
    rest = (phrase for part in others for phrase in (plain("; "), *part))
    return [plain(f"{who} fired {len(shots)} shots: "), *first, *rest, plain(".")]


def margin(view: MatchView[BattleView], winner: Seat) -> str:
    battle = view.game
    cells = battle.rules.fleet_cells
    to_go = cells - battle.waters_of(winner).hits
    winners_to_go = cells - battle.waters_of(winner.other).hits
    loser = called(view, winner.other)
    if winners_to_go == to_go:
        return f"Each needed {counted(to_go, 'more hit')}."
    sentence = f"{loser} needed {counted(to_go, 'more hit')}."
    if winners_to_go:
        return f"{sentence} {called(view, winner)} needed {winners_to_go}."
    if to_go == cells:
        return f"{loser} never scored a hit."
    return f"So close! {sentence}" if to_go <= CLOSE_CELLS else sentence


def stats(view: MatchView[BattleView]) -> tuple[Stat, list[Stat]]:
    targets = view.game.charts[::-1]
    shots = [len(each.shots) for each in targets]
    accuracy = [f"{each.hits / max(len(each.shots), 1):.0%}" for each in targets]
    label = "shot fired in total" if sum(shots) == 1 else "shots fired in total"
    total = Stat(name="total-shots", label=label, values=[str(sum(shots))])
    return total, [
        Stat(name="shots", label="Shots fired", values=list(map(str, shots))),
        Stat(name="sunk", label="Ships sunk", values=[str(len(each.sunk)) for each in targets]),
        Stat(name="accuracy", label="Accuracy", values=accuracy),
    ]


def task(view: MatchView[BattleView]) -> str:
    if left := view.game.free_shots:
        return "last free shot" if left == 1 else f"{left} free shots"
    if view.game.is_salvo:
        return "aim your salvo"
    if view.log and view.log[-1].seat is view.viewer:
        return "fire again"
    return "take your shot"


PRESENTER = Presenter[BattleView](
    title="Battleship",
    words=Words(
        move="fire",
        moved="fired",
        moving="taking aim",
        lost="lost every ship",
        set_up="place your fleet",
        setting_up="placing ships",
    ),
    choices=CHOICES,
    ladders={name: f"Battleship · {rules.title}" for name, rules in RULE_SETS.items()},
    options=options_from,
    terms=terms_of,
    how_to_play=how_to_play,
    task=task,
    report=report,
    round=lambda view: view.game.round,
    stats=stats,
    margin=margin,
)
