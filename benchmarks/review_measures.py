"""Whether a review's measures mean anything, on seeded games against uniformly random fleets."""

from collections.abc import Iterable
from itertools import product
from random import Random
from statistics import fmean, stdev

from battleship_app.computer.battleship.analyst import MOST_BELIEVABLE_LUCK
from battleship_app.computer.battleship.appraisal import read_chart
from battleship_app.computer.battleship.grades import (
    Verdict,
    judge,
    luck,
    luck_in_deviations,
    skill,
)
from battleship_app.computer.battleship.targeting import choose_targets
from battleship_app.computer.levels import Level
from battleship_app.games.battleship.placement import random_fleet
from battleship_app.games.battleship.rule_sets import RULE_SETS, RuleSet
from battleship_app.games.battleship.waters import Result, Waters

GAMES = 200
BANDS = ((0.05, 0.15), (0.25, 0.35), (0.45, 0.55), (0.65, 0.95))


def reviewed_game(rules: RuleSet, level: Level, seed: int) -> list[Verdict]:
    rng = Random(f"{level} {seed}")
    waters, verdicts = Waters(rules, random_fleet(rules, rng)), []
    while not waters.all_sunk:
        chart = waters.public_chart()
        cells = tuple(choose_targets(chart, level, 1, rng))
        waters = waters.fire(*cells)
        verdicts += judge(rules, waters.shots[-1:], read_chart(chart, cells))
    return verdicts


def mean_and_error(values: Iterable[float | None]) -> tuple[float, float]:
    known = [value for value in values if value is not None]
    return fmean(known), stdev(known) / len(known) ** 0.5


def hit_rate(games: list[list[Verdict]], low: float, high: float) -> tuple[int, float, float]:
    """Of the shots given a chance in this band: their number, mean chance and share of hits."""
    shots = [each for game in games for each in game if low <= each.chance < high]
    hits = fmean(each.shot.result is not Result.MISS for each in shots)
    return len(shots), fmean(each.chance for each in shots), hits


def main() -> None:
    games = {
        (name, level): [reviewed_game(RULE_SETS[name], level, seed) for seed in range(GAMES)]
        for name, level in product(RULE_SETS, Level)
    }
    for (name, level), played in games.items():
        aim, fortune = (mean_and_error(map(measure, played)) for measure in (skill, luck))
        print(f"{name} {level}: skill {aim[0]:.1%} ± {aim[1]:.1%}", end=", ")
        too_lucky = sum(luck_in_deviations(game) > MOST_BELIEVABLE_LUCK for game in played)
        print(f"luck {fortune[0]:+.2f} ± {fortune[1]:.2f}, too lucky to believe: {too_lucky}")
    for name, band in product(RULE_SETS, BANDS):
        played = [game for level in Level for game in games[name, level]]
        shots, given, hit = hit_rate(played, *band)
        print(f"{name} {band}: {shots} shots, given {given:.1%}, hit {hit:.1%}")


if __name__ == "__main__":
    main()
