"""Measures the figures in battleship_app/computer/battleship/yardstick.py."""

from dataclasses import replace
from itertools import product
from random import Random
from statistics import fmean, variance

from battleship_app.computer.battleship.appraisal import shots_to_sink
from battleship_app.games.battleship.placement import random_fleet
from battleship_app.games.battleship.rule_sets import RULE_SETS, RuleSet

LAYOUTS, PLAYOUTS = 300, 4


def measure(rules: RuleSet) -> tuple[float, float, float]:
    fleets = (random_fleet(rules, Random(f"layout {number}")) for number in range(LAYOUTS))
    shots = [
        [shots_to_sink(rules, fleet, PLAYOUTS * number + each) for each in range(PLAYOUTS)]
        for number, fleet in enumerate(fleets)
    ]
    means = list(map(fmean, shots))
    # The means of a few playouts differ by chance too, and that part is not the layouts' doing.
    between = variance(means) - fmean(map(variance, shots)) / PLAYOUTS
    return fmean(means), (variance(means) / LAYOUTS) ** 0.5, between**0.5


if __name__ == "__main__":
    for rules, touching in product(RULE_SETS.values(), (True, False)):
        figures = ", ".join(f"{each:.2f}" for each in measure(replace(rules, touching=touching)))
        print(f'    ("{rules.title}", {touching}): Yardstick({figures}),', flush=True)
