"""`python -m benchmarks.computer_time`: Admiral's slowest moves, against awkward fleets too."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from random import Random
from statistics import pvariance

from battleship_app.computer.battleship.arena import Score, Summary, sink
from battleship_app.computer.battleship.census import take_census
from battleship_app.computer.levels import Level
from battleship_app.games.battleship.firing import Firing
from battleship_app.games.battleship.placement import random_fleet
from battleship_app.games.battleship.rule_sets import RULE_SETS, RuleSet
from battleship_app.games.battleship.ships import Fleet

GAMES = 15
FLEETS_COMPARED = 200


def spread(fleet: Fleet) -> float:
    rows, columns = zip(*(cell for ship in fleet for cell in ship.cells), strict=True)
    return pvariance(rows) + pvariance(columns)


STYLES: dict[str, Callable[[list[Fleet]], Fleet]] = {
    "random": lambda fleets: fleets[0],
    "clump": lambda fleets: min(fleets, key=spread),
    "edges": lambda fleets: max(fleets, key=spread),
}


def play(rules: RuleSet, firing: Firing, style: str, seed: int) -> Score:
    rng = Random(seed)
    fleet = STYLES[style]([random_fleet(rules, rng) for _ in range(FLEETS_COMPARED)])
    take_census.cache_clear()  # as if no game had been played before
    return sink(rules, fleet, Level.ADMIRAL, firing, rng)


def report() -> None:
    print(f"{'p99 ms a move':<30}", *(f"{style:>7}" for style in STYLES))
    for name, touching, firing in product(RULE_SETS, (True, False), (Firing.SINGLE, Firing.SALVO)):
        if touching and not RULE_SETS[name].touching:
            continue
        rules = replace(RULE_SETS[name], touching=touching)
        play(rules, firing, "random", seed=-1)  # builds the rule set's tables
        rows = ([play(rules, firing, style, seed) for seed in range(GAMES)] for style in STYLES)
        title = f"{name}, {firing}{'' if touching else ', no touching'}"
        print(f"{title:<30}", *(f"{Summary.of(row).move_p99_ms:7.0f}" for row in rows))


if __name__ == "__main__":
    report()
