"""Battleship's text on the game screen: the latest shots, and the salvo being aimed."""

from battleship_app.games.battleship.battle import BattleView
from battleship_app.games.battleship.ships import Fleet
from battleship_app.games.battleship.waters import Result, Shot
from battleship_app.games.match import Mode, Phase
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.presenters.rich_text import Line, Phrase, plain
from battleship_app.presenters.seat_names import called, whose

MOST_TOLD_IN_TURN = 5
"""More shots than this are told by their results, which is shorter."""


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
    who = "Time ran out, so the clock" if all_by_clock else called(view, shooter)
    line = shots_in_words(who, shots, "your" if to_owner else "the", afloat)
    return [*line[:-1], plain(", when time ran out.")] if by_clock and not all_by_clock else line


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
            own = (f"your {ship.name}" for ship in own_ships if shot.cell in ship.cells)
            if struck := next(own, shot.named and f"{article} {shot.named}"):
                line.append(plain(f" on {struck}"))
    return [*line, plain(".")]


def _by_result(who: str, shots: tuple[Shot, ...], article: str) -> Line:
    parts: list[Line] = []
    for result in (Result.MISS, Result.HIT):
        alike = (shot for shot in shots if shot.result is result)
        if cells := [f"{shot.cell}{f' ({shot.named})' * bool(shot.named)}" for shot in alike]:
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


def aim_note(battle: BattleView) -> str:
    return f"{len(battle.aim)} of {battle.shots_due} aimed"
