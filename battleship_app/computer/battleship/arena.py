"""Seeded games of a level against random fleets, counted in shots to win."""

from collections import Counter
from dataclasses import asdict, dataclass
from random import Random
from statistics import fmean, median, stdev
from time import process_time
from typing import Self

from battleship_app.computer.battleship.hiding import hide_fleet
from battleship_app.computer.battleship.targeting import choose_targets
from battleship_app.computer.levels import Level
from battleship_app.games.battleship.battle import Battle, move_at
from battleship_app.games.battleship.firing import Firing
from battleship_app.games.battleship.options import rules_of
from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.ships import Fleet
from battleship_app.games.battleship.waters import Result, Waters
from battleship_app.games.protocol import Seat


@dataclass(frozen=True)
class Trial:
    rules: str
    level: Level
    touching: bool = True
    firing: Firing = Firing.SINGLE
    hider: Level = Level.RECRUIT
    """Who places the fleets. Recruit's are uniformly random."""
    seed: int = 0
    hits: str = "unnamed"
    size: int | None = None
    fleet: str | None = None
    against: Level | None = None
    """The level that fires back. With none, a game is a hunt."""
    headstart: int = 0

    @property
    def rule_set(self) -> RuleSet:
        """Raises UnknownRules."""
        return rules_of(asdict(self))


@dataclass(frozen=True)
class Score:
    shots: int
    turns: int
    move_seconds: list[float]
    """CPU time, which other work on the machine does not add to."""
    won: bool = True


def play(trial: Trial, game: int) -> Score:
    """The fleet depends on the seed and the game's number, so every level hunts the same ones."""
    rules = trial.rule_set
    fleet = hide_fleet(rules, trial.hider, Random(f"fleet {trial.seed} {game}"))
    rng = Random(f"shots {trial.seed} {game}")
    if trial.against is None:
        return sink(rules, fleet, trial.level, trial.firing, rng)
    own = hide_fleet(rules, trial.level, Random(f"own fleet {trial.seed} {game}"))
    first = Seat.TWO if game % 2 else Seat.ONE
    battle = Battle.begin(rules, trial.firing, (own, fleet), first, trial.headstart)
    return _duel(battle, (trial.level, trial.against), rng)


def _duel(battle: Battle, levels: tuple[Level, Level], rng: Random) -> Score:
    """Plays a battle out, and returns the first seat's score."""
    move_seconds = []
    while not battle.is_over:
        seat, start = battle.to_move, process_time()
        chart = battle.view(None).waters_of(seat.other)
        targets = choose_targets(chart, levels[seat.index], battle.shots_due, rng)
        if seat is Seat.ONE:
            move_seconds.append(process_time() - start)
        battle = battle.play(move_at(targets))
    _, shots = battle.accuracy(Seat.ONE)
    return Score(shots, battle.view(None).round, move_seconds, battle.winner is Seat.ONE)


def sink(rules: RuleSet, fleet: Fleet, level: Level, firing: Firing, rng: Random) -> Score:
    """Hunts a fleet, with nobody firing back.

    Where a salvo has a shot for each ship afloat, the hunter is taken to have as many ships left
    as the fleet that it hunts.
    """
    waters = Waters(rules, fleet)
    turns, move_seconds = 0, []
    while not waters.all_sunk:
        start = process_time()
        chart = waters.public_chart()
        targets = choose_targets(chart, level, firing.shots_with(chart.ships_left), rng)
        move_seconds.append(process_time() - start)
        waters = waters.fire(*targets)
        on_a_streak = firing is Firing.STREAK and waters.shots[-1].result is not Result.MISS
        if waters.all_sunk or not on_a_streak:
            turns += 1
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
    share_won: float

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
            share_won=round(fmean(score.won for score in scores), 3),
        )
