"""`python -m benchmarks.worst_fleet`: searches the editor's fleets for Admiral's slowest moves.

It starts from the heaviest fleets that we could think of and from random ones. Then it changes
one thing at a time in the worst so far. Each fleet has a new process, so nothing is cached.
"""

import resource
from multiprocessing import get_context
from random import Random
from typing import Any, NamedTuple

from battleship_app.computer.battleship.arena import Summary, Trial, play
from battleship_app.computer.levels import Level
from battleship_app.errors import Refusal
from battleship_app.games.battleship.firing import Firing
from battleship_app.games.battleship.options import in_full
from tests.drivers.rule_options import drawn_options, drawn_ship

RANDOM_STARTS, CHANGES = 20, 60
GAMES, FINAL_GAMES = 2, 20
HEAVY = ("xxo.oxx.oxx", "xoo.xxx.xox", "xxxxxx", "xxxxx.xoooo", "xo.xo.xx", "xo.xx")

Options = dict[str, Any]


class Cost(NamedTuple):
    p99_ms: float
    most_ms: int
    megabytes: int


def measure(options: Options, games: int) -> Cost:
    rules = {name: options[name] for name in ("rules", "size", "fleet", "touching", "hits")}
    trial = Trial(level=Level.ADMIRAL, firing=Firing(options["firing"]), **rules)
    scores = [play(trial, game) for game in range(games)]
    most = max(seconds for score in scores for seconds in score.move_seconds)
    kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Cost(Summary.of(scores).move_p99_ms, round(1000 * most), kilobytes // 1024)


def changed(options: Options, rng: Random) -> Options:
    ships = options["fleet"].split(",")
    others = rng.sample(ships, len(ships) - 1)
    return options | rng.choice(
        [
            {"size": options["size"] + rng.choice((-1, 1))},
            {"touching": not options["touching"]},
            {"hits": "named" if options["hits"] == "unnamed" else "unnamed"},
            {"firing": rng.choice(("single", "salvo", "afloat"))},
            {"fleet": ",".join(others)},
            {"fleet": ",".join([*ships, drawn_ship(rng)])},
            *[{"fleet": ",".join([*others, rng.choice([drawn_ship(rng), *HEAVY])])}] * 2,
        ]
    )


def is_accepted(options: Options) -> bool:
    try:
        return bool(in_full(options))
    except Refusal:
        return False


def search() -> None:
    rng, found = Random(0), list[tuple[Cost, Options]]()
    plain = {"rules": "custom", "touching": True, "hits": "unnamed"}
    heavy = (
        plain | {"size": size, "fleet": ",".join([ship] * 10), "firing": firing}
        for ship in HEAVY
        for size, firing in ((12, "single"), (12, "afloat"), (11, "afloat"))
    )
    drawn: list[Options] = [
        each for each in map(drawn_options, range(99)) if each["rules"] == "custom"
    ]
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:

        def worst() -> Options:
            return max(found, key=lambda each: each[0])[1]

        def try_out(options: Options) -> None:
            if is_accepted(options):
                found.append((pool.apply(measure, (options, GAMES)), options))

        for options in (*heavy, *drawn[:RANDOM_STARTS]):
            try_out(options)
        for _ in range(CHANGES):
            try_out(changed(worst(), rng))
        print(f"{len(found)} fleets; most memory {max(cost.megabytes for cost, _ in found)} MB")
        print(worst(), pool.apply(measure, (worst(), FINAL_GAMES)))


if __name__ == "__main__":
    search()
