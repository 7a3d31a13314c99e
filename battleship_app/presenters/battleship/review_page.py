"""A review in words and figures: each move's grade, and each player's skill, luck and fleet."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple, TypedDict

from battleship_app.computer.battleship.analyst import PLAYOUTS, as_they_knew_it
from battleship_app.computer.battleship.grades import Grade, Reading, Verdict, judge, luck, skill
from battleship_app.computer.battleship.heat import Heat, heat
from battleship_app.computer.battleship.yardstick import hardiness
from battleship_app.games.battleship.firing import Volley
from battleship_app.games.battleship.view import BattleView
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Json, Seat
from battleship_app.presenters.battleship import review_sentences
from battleship_app.presenters.battleship.boards import fleet_title
from battleship_app.presenters.battleship.game_screen import shots_in_words
from battleship_app.presenters.plots import Plot, plot
from battleship_app.presenters.protocol import MoveLine
from battleship_app.presenters.seat_names import called

COSTLIEST = 3


class CostlyShot(TypedDict):
    move: int
    reason: str


class Card(TypedDict):
    seat: int
    name: str
    skill: str
    luck: str
    grades: list[list[str]]
    slips: list[CostlyShot]


class FleetCard(TypedDict):
    title: str
    shots: str
    standing: str


class Analysis(TypedDict, total=False):
    heat: list[Heat]
    """A heat map for each move."""
    summary: str
    cards: list[Card]
    skill: Plot
    luck: Plot
    fleets: list[FleetCard]


class _Turn(NamedTuple):
    number: int
    volley: Volley
    known: Chart
    by_clock: bool
    reading: Reading | None
    verdicts: list[Verdict]
    """Empty for the clock's shots, and until the odds are computed."""


def commentary(
    view: MatchView[BattleView], results: Mapping[str, list[Json]]
) -> tuple[list[MoveLine], Analysis]:
    battle = view.game
    readings = results.get("shots") or [None] * len(view.log)
    turns = [
        _Turn(number, volley, known, move.by_clock, reading, verdicts)
        for number, (move, (volley, known), reading) in enumerate(
            zip(view.log, as_they_knew_it(battle), readings, strict=True), start=1
        )
        for graded in [None if move.by_clock else reading]
        for verdicts in [judge(battle.rules, volley.shots, graded) if graded else []]
    ]
    analysis = _aim(view, turns) if "shots" in results else Analysis()
    owners = (Seat.TWO,) if view.is_hunt else _seats(view)
    if playouts := results.get("fleets"):
        analysis["fleets"] = [_fleet(view, seat, playouts) for seat in owners]
    return [_line(view, turn) for turn in turns], analysis


def _seats(view: MatchView[BattleView]) -> tuple[Seat, ...]:
    return (Seat.ONE,) if view.is_hunt else (view.viewer, view.viewer.other)


def _line(view: MatchView[BattleView], turn: _Turn) -> MoveLine:
    seat, shots = turn.volley.seat, turn.volley.shots
    worst = max((each.grade for each in turn.verdicts), key=list(Grade).index, default="")
    estimated = bool(turn.reading and not turn.reading["exact"])
    comment = review_sentences.odds_taken(turn.verdicts, estimated=estimated)
    return MoveLine(
        seat=int(seat),
        text=" ".join(str(shot.cell) for shot in shots) + f" {shots[0].result}" * (len(shots) == 1),
        grade="clock" if turn.by_clock else str(worst),
        story=shots_in_words(called(view, seat), shots),
        comment="Time ran out, so this is not graded." if turn.by_clock else comment,
    )


def _aim(view: MatchView[BattleView], turns: list[_Turn]) -> Analysis:
    seats = view.game.shooters
    so_far: dict[Seat, list[Verdict]] = {seat: [] for seat in seats}
    skills, lucks = {seat: list[float]() for seat in seats}, {seat: [0.0] for seat in seats}
    for turn in turns:
        so_far[turn.volley.seat] += turn.verdicts
        for seat in seats:
            lucks[seat].append(luck(so_far[seat]))
            if (share := skill(so_far[seat])) is not None:
                skills[seat].append(100 * share)
    # Before a player's first shot there is no skill to plot, so the first value is repeated.
    padded = [line[:1] * (len(turns) + 1 - len(line)) + line for line in skills.values()]
    ends = ["Start", f"Move {len(turns)}"]
    return Analysis(
        heat=[
            heat(turn.reading, (each.best_cell for each in turn.verdicts))
            for turn in turns
            if turn.reading
        ],
        summary=review_sentences.summary(view, so_far),
        cards=[_card(view, seat, turns, so_far[seat]) for seat in _seats(view)],
        skill=plot(padded, ends, 10, "{:.0f}%", top=100),
        luck=plot(list(lucks.values()), ends, 1, "{:+.0f}", centred=True),
    )


def _card(
    view: MatchView[BattleView], seat: Seat, turns: list[_Turn], verdicts: list[Verdict]
) -> Card:
    counts, share = Counter(each.grade for each in verdicts), skill(verdicts)
    slips = [
        (turn, verdict)
        for turn in turns
        for verdict in turn.verdicts
        if turn.volley.seat is seat and verdict.grade is not Grade.BEST
    ]
    slips.sort(key=lambda slip: -slip[1].cost)
    return Card(
        seat=int(seat),
        name=called(view, seat),
        skill="–" if share is None else f"{share:.0%}",
        luck=f"{luck(verdicts):+z.1f}",
        grades=[[grade.value, str(counts[grade])] for grade in Grade],
        slips=[
            CostlyShot(move=turn.number, reason=review_sentences.why_costly(verdict, turn.known))
            for turn, verdict in slips[:COSTLIEST]
        ],
    )


def _fleet(view: MatchView[BattleView], owner: Seat, playouts: list[int]) -> FleetCard:
    own = playouts[:PLAYOUTS] if owner is Seat.ONE else playouts[-PLAYOUTS:]
    found = hardiness(view.game.rules, own)
    return FleetCard(
        title=fleet_title(view, owner),
        shots=f"{found.shots:.1f} ± {found.margin:.1f}",
        standing=review_sentences.standing(found.harder_than) if found.harder_than else "",
    )
