"""Measures the figures in battleship_app/computer/battleship/yardstick.py."""

from dataclasses import replace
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
    for rules in RULE_SETS.values():
        for each in dict.fromkeys([rules, replace(rules, touching=False)]):
            figures = ", ".join(f"{figure:.2f}" for figure in measure(each))
            print(f"{each.title}, touching={each.touching}: Yardstick({figures})", flush=True)
