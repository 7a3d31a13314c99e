"""Splits Battleship's reviews and hints into tasks for the process pool."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from battleship_app.computer.battleship.grades import (
    FEWEST_SHOTS,
    as_they_knew_it,
    luck,
    luck_in_deviations,
    skill,
    turns_of,
    verdicts_of,
)
from battleship_app.computer.battleship.lessons import lessons_of
from battleship_app.computer.protocol import Assessment, Task
from battleship_app.games.battleship.battle import BattleView
from battleship_app.games.battleship.rule_sets import SEA_BATTLE, RuleSet
from battleship_app.games.battleship.rulebook import RULEBOOK
from battleship_app.games.protocol import Json, Options, Seat
from battleship_app.games.records import Move

PLAYOUTS = 40
"""How many times Admiral hunts a fleet, to measure how hard it is to sink."""
MOST_BELIEVABLE_LUCK = 3
"""In standard deviations."""


class BattleshipAnalyst:
    hint_follows_opponent = False

    def review(self, view: BattleView) -> dict[str, list[Task]]:
        fleets = [(*chart.afloat, *chart.sunk) for chart in view.charts]
        stages: dict[str, list[Task]] = {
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
        return stages if _is_quick_to_play_out(view.rules) else {"shots": stages["shots"]}

    def is_slow(self, view: BattleView) -> bool:
        return _is_large(view.rules)

    def hint(self, view: BattleView, seat: Seat) -> Task:
        target = view.waters_of(seat.other)
        return partial(_appraise, "hint", target.after(len(target.shots)), _salvo_of(view, seat))

    def nudge(self, view: BattleView, seat: Seat) -> Task:
        target = view.waters_of(seat.other)
        return partial(_appraise, "nudge", target.after(len(target.shots)))

    def assess(
        self, view: BattleView, log: Sequence[Move], results: Mapping[str, list[Json]], seat: Seat
    ) -> Assessment:
        turns = turns_of(view, log, results["shots"])
        verdicts = verdicts_of(turns, seat)
        mistakes = (
            cause.value
            for lesson in lessons_of(turns, seat)
            for cause in dict.fromkeys(each.reason.cause for each in lesson.mistakes)
        )
        return Assessment(
            skill=skill(verdicts),
            has_enough_moves=len(verdicts) >= FEWEST_SHOTS,
            luck=luck(verdicts),
            believable=luck_in_deviations(verdicts) <= MOST_BELIEVABLE_LUCK,
            mistakes=tuple(mistakes),
        )

    def par(self, options: Options, setup: Json) -> list[Task]:
        """For the daily fleet. Each task plays Admiral against it, and returns the shots taken."""
        hunt = RULEBOOK.begin({**options, "hunt": True}, ([], setup), Seat.ONE)
        return self.review(hunt.reveal())["fleets"]


def _salvo_of(view: BattleView, seat: Seat) -> int:
    return view.firing.shots_with(view.waters_of(seat).ships_left) if view.is_salvo else 1


def _is_quick_to_play_out(rules: RuleSet) -> bool:
    """Slow playouts are left out, because a live move may have to wait for one to finish."""
    return rules.ships == SEA_BATTLE.ships or not _is_large(rules)


def _is_large(rules: RuleSet) -> bool:
    return len(rules.ships) > 5 or rules.size > 10


def _appraise(work: str, *arguments: Any) -> Json:
    """Calls the function of that name in `appraisal`."""
    # Imported here, so that only the pool's processes load NumPy.
    from battleship_app.computer.battleship import appraisal

    return getattr(appraisal, work)(*arguments)
