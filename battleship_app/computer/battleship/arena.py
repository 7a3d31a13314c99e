"""Seeded games of a level or a bot against random fleets, counted in shots to win."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from random import Random
from statistics import fmean, median, stdev
from time import process_time
from typing import NamedTuple, Self

from battleship_app.computer.battleship.hiding import hide_fleet
from battleship_app.computer.battleship.targeting import choose_targets
from battleship_app.computer.levels import Level
from battleship_app.games.battleship.battle import Battle, move_at
from battleship_app.games.battleship.firing import Firing
from battleship_app.games.battleship.options import rules_of
from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.ships import Fleet
from battleship_app.games.battleship.waters import Chart, Result, Waters
from battleship_app.games.cells import Cell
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
    won: bool = True


class Move(NamedTuple):
    cells: list[Cell]
    seconds: float | None
    """How long the choice took, or None if it could not be timed."""


Shooter = Callable[[Chart, int], Move]
"""Given a public chart and a number of cells, chooses where to fire."""


def play(trial: Trial, game: int, shooter: Shooter | None = None) -> Score:
    """The fleet depends on the seed and the game's number, so every player hunts the same ones.

    A `shooter` fires in place of the trial's level, which still places the player's own fleet.
    Raises AlreadyFired, KnownEmpty or OffTheGrid if it fires where the rules forbid.
    """
    rules = trial.rule_set
    fleet = hide_fleet(rules, trial.hider, Random(f"fleet {trial.seed} {game}"))
    rng = Random(f"shots {trial.seed} {game}")
    shooter = shooter or _computer(trial.level, rng)
    if trial.against is None:
        return _hunt(Waters(rules, fleet), shooter, trial.firing)
    own = hide_fleet(rules, trial.level, Random(f"own fleet {trial.seed} {game}"))
    first = Seat.TWO if game % 2 else Seat.ONE
    battle = Battle.begin(rules, trial.firing, (own, fleet), first, trial.headstart)
    return _duel(battle, (shooter, _computer(trial.against, rng)))


def sink(rules: RuleSet, fleet: Fleet, level: Level, firing: Firing, rng: Random) -> Score:
    """A level hunts a given fleet."""
    return _hunt(Waters(rules, fleet), _computer(level, rng), firing)


def _computer(level: Level, rng: Random) -> Shooter:
    """Its moves are timed in CPU time, which other work on the machine does not add to."""

    def shoot(chart: Chart, count: int) -> Move:
        start = process_time()
        cells = choose_targets(chart, level, count, rng)
        return Move(cells, process_time() - start)

    return shoot


def _duel(battle: Battle, shooters: tuple[Shooter, Shooter]) -> Score:
    """Plays a battle out, and returns the first seat's score."""
    move_seconds = []
    while not battle.is_over:
        seat = battle.to_move
        move = shooters[seat.index](battle.view(None).waters_of(seat.other), battle.shots_due)
        if seat is Seat.ONE and move.seconds is not None:
            move_seconds.append(move.seconds)
        battle = battle.play(move_at(move.cells))
    _, shots = battle.accuracy(Seat.ONE)
    return Score(shots, battle.view(None).round, move_seconds, battle.winner is Seat.ONE)


def _hunt(waters: Waters, shooter: Shooter, firing: Firing) -> Score:
    """Hunts a fleet, with nobody firing back.

    Where a salvo has a shot for each ship afloat, the hunter is taken to have as many ships left
    as the fleet that it hunts.
    """
    turns, move_seconds = 0, []
    while not waters.all_sunk:
        chart = waters.public_chart()
        count = firing.shots_with(chart.ships_left)
        if firing.is_salvo:
            count = min(count, len(chart.open_cells))
        move = shooter(chart, count)
        if move.seconds is not None:
            move_seconds.append(move.seconds)
        waters = waters.fire(*move.cells)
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
        times = times or [0.0]  # a bot's first move is not timed, and it may be its only one
        return cls(
            games=len(scores),
            mean=round(fmean(shots), 3),
            standard_error=round(_standard_error(shots), 3),
            median=median(shots),
            mean_turns=round(fmean(score.turns for score in scores), 3),
            move_ms=round(fmean(times), 2),
            move_p99_ms=round(times[len(times) * 99 // 100], 2),
            games_by_shots=dict(sorted(Counter(shots).items())),
            share_won=round(fmean(score.won for score in scores), 3),
        )


@dataclass(frozen=True)
class Comparison:
    """A player beside the best of those who met the same fleets."""

    best: bool
    difference: float
    difference_standard_error: float


def compare(players: list[list[Score]], *, by_wins: bool) -> list[Comparison]:
    """Compares each player's shots, or its share of wins, with the best player's.

    The difference is taken game by game, so luck that both had with a fleet cancels out.
    """
    results = [[score.won if by_wins else score.shots for score in scores] for scores in players]
    best = max(results, key=sum) if by_wins else min(results, key=sum)
    comparisons = []
    for result in results:
        gaps = [own - other for own, other in zip(result, best, strict=True)]
        error = round(_standard_error(gaps), 3)
        comparisons.append(Comparison(result is best, round(fmean(gaps), 3), error))
    return comparisons


def _standard_error(values: Sequence[float]) -> float:
    return stdev(values) / len(values) ** 0.5
