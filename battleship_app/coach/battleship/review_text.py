"""A review in words and figures: each move's grade, and each player's skill, luck and fleet."""

from collections import Counter
from typing import TypedDict

from battleship_app.coach.battleship import review_sentences
from battleship_app.coach.battleship.marks import NO_MARKS, Marks, marks
from battleship_app.coach.protocol import (
    MOST_MOMENTS,
    Findings,
    Moment,
    MoveLine,
    Results,
    learners,
    moment,
)
from battleship_app.computer.battleship.analyst import PLAYOUTS
from battleship_app.computer.battleship.grades import (
    Grade,
    Turn,
    Verdict,
    luck,
    skill,
    turns_of,
    verdicts_of,
)
from battleship_app.computer.battleship.hints import Heat, heat
from battleship_app.computer.battleship.lessons import Lesson, lessons_of
from battleship_app.computer.battleship.outlines import outline
from battleship_app.computer.battleship.reasons import reason_for
from battleship_app.computer.battleship.yardstick import hardiness
from battleship_app.games.battleship.battle import BattleView
from battleship_app.games.match import Mode
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.play.battleship.board_data import fleet_title
from battleship_app.play.battleship.presenter import shots_in_words
from battleship_app.play.wording.protocol import Stat, called
from battleship_app.web.plots import Plot, plot
from battleship_app.web.rich_text import counted

_MEASURES = {"skill": "Skill", "luck": "Lucky hits"}


class Card(TypedDict):
    seat: int
    name: str
    skill: str
    luck: str
    grades: list[list[str]]


class FleetCard(TypedDict):
    title: str
    shots: str
    standing: str


class Analysis(Findings, total=False):
    heat: list[Heat]
    """A heat map for each move."""
    marks: list[Marks]
    """For each move, the marks that explain its costliest shot."""
    cards: list[Card]
    skill: Plot
    luck: Plot
    fleets: list[FleetCard]


def commentary(view: MatchView[BattleView], results: Results) -> tuple[list[MoveLine], Analysis]:
    turns = turns_of(view.game, view.log, results.get("shots"))
    analysis = _aim(view, turns) if "shots" in results else Analysis()
    owners = (Seat.TWO,) if view.mode is Mode.HUNT else _seats(view)
    if playouts := results.get("fleets"):
        analysis["fleets"] = [_fleet(view, seat, playouts) for seat in owners]
    return [_line(view, turn) for turn in turns], analysis


def grades(view: MatchView[BattleView], results: Results) -> list[Stat]:
    """The scorecard's rows. Until the shots are graded, they are nameless placeholders."""
    if "shots" not in results:
        return [Stat(name="", label=label, values=["…", "…"]) for label in _MEASURES.values()]
    turns = turns_of(view.game, view.log, results["shots"])
    figures = [review_sentences.measures(verdicts_of(turns, seat)) for seat in Seat]
    return [
        Stat(name=name, label=label, values=[each[name] for each in figures])
        for name, label in _MEASURES.items()
    ]


def _seats(view: MatchView[BattleView]) -> tuple[Seat, ...]:
    return (Seat.ONE,) if view.mode is Mode.HUNT else (view.viewer, view.viewer.other)


def _line(view: MatchView[BattleView], turn: Turn) -> MoveLine:
    seat, shots = turn.volley.seat, turn.volley.shots
    worst = max((each.grade for each in turn.verdicts), key=list(Grade).index, default="")
    estimated = bool(turn.reading and not turn.reading["exact"])
    reasons = (review_sentences.why_costly(each, turn.known) for each in _costly(turn))
    comment = " ".join([review_sentences.odds_taken(turn.verdicts, estimated=estimated), *reasons])
    cells = " ".join(str(shot.cell) for shot in shots)
    return MoveLine(
        seat=int(seat),
        text=f"{cells} {shots[0].result}" if len(shots) == 1 else cells,
        grade="clock" if turn.by_clock else str(worst),
        story=shots_in_words(called(view, seat), shots),
        comment="The clock chose this, so it has no grade." if turn.by_clock else comment,
    )


def _costly(turn: Turn) -> list[Verdict]:
    """The costliest first."""
    return sorted((each for each in turn.verdicts if each.is_costly), key=lambda each: -each.cost)


def _marks(turn: Turn) -> Marks:
    if not (costly := _costly(turn)):
        return NO_MARKS
    reason = reason_for(costly[0], turn.known)
    return marks(outline(reason, turn.known), reason.marked)


def _aim(view: MatchView[BattleView], turns: list[Turn]) -> Analysis:
    seats = view.game.shooters
    so_far: dict[Seat, list[Verdict]] = {seat: [] for seat in seats}
    skills: dict[Seat, list[float]] = {seat: [] for seat in seats}
    lucks = {seat: [0.0] for seat in seats}
    for turn in turns:
        so_far[turn.volley.seat] += turn.verdicts
        for seat in seats:
            lucks[seat].append(luck(so_far[seat]))
            if (share := skill(so_far[seat])) is not None:
                skills[seat].append(100 * share)
    # Before a player's first shot there is no skill to plot, so the first value is repeated.
    padded = [line[:1] * (len(turns) + 1 - len(line)) + line for line in skills.values()]
    ends = ["Start", f"Move {len(turns)}"]
    lessons = [lesson for seat in learners(view) for lesson in lessons_of(turns, seat)]
    return Analysis(
        heat=[
            heat(turn.reading, (each.shown_as_best for each in turn.verdicts))
            for turn in turns
            if turn.reading
        ],
        marks=list(map(_marks, turns)),
        moments=_costliest(view, lessons),
        summary=review_sentences.summary(view, so_far),
        cards=[_card(view, seat, so_far[seat]) for seat in _seats(view)],
        skill=plot(padded, ends, 10, "{:.0f}%", top=100),
        luck=plot(list(lucks.values()), ends, 1, "{:+.0f}", centred=True),
    )


def _card(view: MatchView[BattleView], seat: Seat, verdicts: list[Verdict]) -> Card:
    counts = Counter(each.grade for each in verdicts)
    figures = review_sentences.measures(verdicts)
    return Card(
        seat=int(seat),
        name=called(view, seat),
        skill=figures["skill"],
        luck=figures["luck"],
        grades=[[grade.value, str(counts[grade])] for grade in Grade],
    )


def _costliest(view: MatchView[BattleView], lessons: list[Lesson]) -> list[Moment]:
    costliest = sorted(lessons, key=lambda lesson: -lesson.cost)[:MOST_MOMENTS]
    return [_first_of(view, lesson) for lesson in costliest]


def _first_of(view: MatchView[BattleView], lesson: Lesson) -> Moment:
    turn, verdict = lesson.mistakes[0]
    return moment(
        view, turn.volley.seat, turn.number, review_sentences.why_costly(verdict, turn.known)
    )


def _fleet(view: MatchView[BattleView], owner: Seat, playouts: list[int]) -> FleetCard:
    own = playouts[:PLAYOUTS] if owner is Seat.ONE else playouts[-PLAYOUTS:]
    found = hardiness(view.game.rules, own)
    return FleetCard(
        title=fleet_title(view, owner),
        shots=counted(round(found.shots), "shot"),
        standing=review_sentences.standing(found.harder_than) if found.harder_than else "",
    )
