"""How hard a layout is for Admiral to sink, compared with random layouts."""

from collections.abc import Sequence
from dataclasses import replace
from math import hypot
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from battleship_app.games.battleship.rule_sets import CLASSIC, SEA_BATTLE, TETRIS, RuleSet

ERRORS_IN_RANGE = 1.96  # 95%


class Yardstick(NamedTuple):
    """The distribution of the mean shots that Admiral needs for a random layout."""

    mean: float
    error: float
    spread: float
    """The standard deviation from one layout to another."""


# `python -m benchmarks.yardstick` prints them.
_YARDSTICKS = {
    TETRIS: Yardstick(27.66, 0.13, 2.02),
    replace(TETRIS, touching=False): Yardstick(25.97, 0.08, 1.06),
    CLASSIC: Yardstick(44.44, 0.34, 4.82),
    replace(CLASSIC, touching=False): Yardstick(39.04, 0.23, 3.54),
    SEA_BATTLE: Yardstick(56.60, 0.25, 3.92),
}


class Hardiness(NamedTuple):
    shots: float
    margin: float
    harder_than: tuple[float, float, float] | None
    """The share of random layouts that are easier: a low, a middle and a high estimate."""


def hardiness(rules: RuleSet, playouts: Sequence[int]) -> Hardiness:
    mean, error = fmean(playouts), stdev(playouts) / len(playouts) ** 0.5
    shares = None
    if random := _YARDSTICKS.get(rules):
        share_below = NormalDist(random.mean, random.spread).cdf
        margin = ERRORS_IN_RANGE * hypot(error, random.error)
        shares = share_below(mean - margin), share_below(mean), share_below(mean + margin)
    return Hardiness(mean, ERRORS_IN_RANGE * error, shares)
