"""Seeded games of a level against random fleets, counted in shots to win."""

from collections import Counter
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean, median, stdev
from time import process_time
from typing import Self

from battleship_app.computer.battleship.hiding import hide_fleet
from battleship_app.computer.battleship.targeting import choose_targets
from battleship_app.computer.levels import Level
from battleship_app.games.battleship.firing import Firing
from battleship_app.games.battleship.rule_sets import RULE_SETS, RuleSet
from battleship_app.games.battleship.ships import Fleet
from battleship_app.games.battleship.waters import Result, Waters


@dataclass(frozen=True)
class Trial:
    rules: str
    level: Level
    touching: bool = True
    firing: Firing = Firing.SINGLE
    hider: Level = Level.RECRUIT
    """Who places the fleets. Recruit's are uniformly random."""
    seed: int = 0


@dataclass(frozen=True)
class Score:
    shots: int
    turns: int
    move_seconds: list[float]
    """CPU time, which other work on the machine does not add to."""


def play(trial: Trial, game: int) -> Score:
    """A game's fleet does not depend on the level that hunts it, so levels meet the same ones."""
    rules = replace(RULE_SETS[trial.rules], touching=trial.touching)
    fleet = hide_fleet(rules, trial.hider, Random(f"fleet {trial.seed} {game}"))
    return sink(rules, fleet, trial.level, trial.firing, Random(f"shots {trial.seed} {game}"))


def sink(rules: RuleSet, fleet: Fleet, level: Level, firing: Firing, rng: Random) -> Score:
    waters = Waters(rules, fleet)
    turns, move_seconds = 0, []
    while not waters.all_sunk:
        start = process_time()
        targets = choose_targets(waters.public_chart(), level, firing.shots, rng)
        move_seconds.append(process_time() - start)
        waters = waters.fire(*targets)
        on_a_streak = firing is Firing.STREAK and waters.shots[-1].result is not Result.MISS
        turns += waters.all_sunk or not on_a_streak
    return Score(len(waters.shots), turns, move_seconds)


@dataclass(frozen=True)
class Summary:
    games: int
    mean: float
    standard_error: float
    median: float
    mean_turns: float
    move_ms: float
    move_p99_ms: float
    games_by_shots: dict[int, int]

    @classmethod
    def of(cls, scores: list[Score]) -> Self:
        """Needs two games or more, for the standard error."""
        shots = [score.shots for score in scores]
        times = sorted(1000 * seconds for score in scores for seconds in score.move_seconds)
        return cls(
            games=len(scores),
            mean=round(fmean(shots), 3),
            standard_error=round(stdev(shots) / len(shots) ** 0.5, 3),
            median=median(shots),
            mean_turns=round(fmean(score.turns for score in scores), 3),
            move_ms=round(fmean(times), 2),
            move_p99_ms=round(times[len(times) * 99 // 100], 2),
            games_by_shots=dict(sorted(Counter(shots).items())),
        )
