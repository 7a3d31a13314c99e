"""Splits Battleship's reviews and hints into tasks for the process pool."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from battleship_app.computer.protocol import Task
from battleship_app.games.battleship.firing import Volley
from battleship_app.games.battleship.view import BattleView
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.protocol import Json, Seat

PLAYOUTS = 40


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
                for fleet in fleets
                for playout in range(PLAYOUTS)
            ],
        }

    def hint(self, view: BattleView, seat: Seat) -> Task:
        target = view.waters_of(seat.other)
        return partial(_appraise, "hint", target.after(len(target.shots)), view.firing.shots)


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
