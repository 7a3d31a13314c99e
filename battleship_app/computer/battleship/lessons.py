"""Groups a player's mistakes into lessons: shots that missed the same opportunity are one."""

from collections.abc import Sequence
from typing import NamedTuple

from battleship_app.computer.battleship.grades import Reading, Turn, Verdict, best_cells
from battleship_app.computer.battleship.reasons import Cause, Reason, reason_for
from battleship_app.computer.battleship.room import open_hits
from battleship_app.games.cells import Cell
from battleship_app.games.protocol import Seat


class Mistake(NamedTuple):
    turn: Turn
    verdict: Verdict

    @property
    def reason(self) -> Reason:
        return reason_for(self.verdict, self.turn.known)

    @property
    def sound_shots(self) -> tuple[Cell, ...]:
        """The shots of the same salvo that were not mistakes."""
        return tuple(each.shot.cell for each in self.turn.verdicts if not each.is_costly)

    @property
    def choices(self) -> Reading:
        """The odds of the cells that it could have been aimed at."""
        assert self.turn.reading
        cells, taken = self.turn.known.rules.cells, self.sound_shots
        odds = zip(cells, self.turn.reading["odds"], strict=True)
        return {**self.turn.reading, "odds": [None if at in taken else each for at, each in odds]}


class Lesson(NamedTuple):
    mistakes: list[Mistake]
    """In the order of the game. The first is shown as the example."""

    @property
    def cost(self) -> float:
        """The expected hits that these mistakes lost in all."""
        return sum(each.verdict.cost for each in self.mistakes)


def lessons_of(turns: Sequence[Turn], seat: Seat) -> list[Lesson]:
    """In the order of the game. The first move is left out: there was nothing to go on."""
    lessons: list[Lesson] = []
    for turn in (each for each in turns if each.volley.seat is seat and each.known.shots):
        costly = (Mistake(turn, verdict) for verdict in turn.verdicts if verdict.is_costly)
        for mistake in sorted(costly, key=lambda each: -each.verdict.cost):
            same = (each for each in lessons if _same_chance(each.mistakes[0], mistake))
            if lesson := next(same, None):
                lesson.mistakes.append(mistake)
            else:
                lessons.append(Lesson([mistake]))
    return lessons


def _same_chance(first: Mistake, later: Mistake) -> bool:
    """Whether two mistakes missed the same opportunity.

    They did if they are in one salvo, if the same hits were open, if both ignored the same open
    hit, or if the first one's best cell was still a best cell for the later one.
    """
    hits, later_hits = open_hits(first.turn.known), open_hits(later.turn.known)
    if first.turn is later.turn or (hits and hits == later_hits):
        return True
    if hits & later_hits and first.reason.cause is later.reason.cause is Cause.OPEN_HIT:
        return True
    still_best = first.verdict.best_cell in best_cells(later.turn.known.rules, later.choices)
    return still_best and bool(hits) == bool(later_hits)
