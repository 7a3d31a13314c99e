"""Splits Battleship's reviews and hints into tasks for the process pool."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from battleship_app.computer.battleship.grades import judge, luck, luck_in_deviations, skill
from battleship_app.computer.protocol import HuntGrade, Task
from battleship_app.games.battleship.firing import Volley
from battleship_app.games.battleship.rulebook import RULEBOOK
from battleship_app.games.battleship.view import BattleView
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.protocol import Json, Options, Seat

PLAYOUTS = 40
MOST_BELIEVABLE_LUCK = 3
"""In standard deviations."""


class BattleshipAnalyst:
    def review(self, view: BattleView) -> dict[str, list[Task]]:
        fleets = [(*chart.afloat, *chart.sunk) for chart in view.charts]
        return {
            "shots": [
                partial(_appraise, "read_chart", chart, tuple(shot.cell for shot in volley.shots))
                for volley, chart in as_they_knew_it(view)
            ],
            "fleets": [
                partial(_appraise, "shots_to_sink", view.rules, fleet, playout)
                for fleet in filter(None, fleets)
                for playout in range(PLAYOUTS)
            ],
        }

    def hint(self, view: BattleView, seat: Seat) -> Task:
        target = view.waters_of(seat.other)
        return partial(_appraise, "hint", target.after(len(target.shots)), view.firing.shots)

    def grade_hunt(self, view: BattleView, results: Mapping[str, list[Json]]) -> HuntGrade:
        verdicts = [
            verdict
            for volley, reading in zip(view.volleys, results["shots"], strict=True)
            for verdict in judge(view.rules, volley.shots, reading)
        ]
        believable = luck_in_deviations(verdicts) <= MOST_BELIEVABLE_LUCK
        return HuntGrade(skill(verdicts) or 0, luck(verdicts), believable)

    def par(self, options: Options, setup: Json) -> list[Task]:
        hunt = RULEBOOK.begin({**options, "hunt": True}, ([], setup), Seat.ONE)
        return self.review(hunt.reveal())["fleets"]


def as_they_knew_it(view: BattleView) -> Iterator[tuple[Volley, Chart]]:
    """Each move, with the enemy's waters as its shooter knew them just before."""
    fired = dict.fromkeys(Seat, 0)
    for volley in view.volleys:
        yield volley, view.waters_of(volley.seat.other).after(fired[volley.seat])
        fired[volley.seat] += len(volley.shots)


def _appraise(work: str, *arguments: Any) -> Json:
    # Imported here, so that only the pool's processes load NumPy.
    from battleship_app.computer.battleship import appraisal

    return getattr(appraisal, work)(*arguments)
