"""Battleship's options: every pairing of the oldest ones, and any at all drawn from a seed."""

from itertools import product
from random import Random

from hypothesis import strategies as st

from battleship_app.errors import Refusal
from battleship_app.games.battleship.options import in_full

EVERY_OPTION = [
    {"rules": rules, "firing": firing, "touching": touching}
    for rules, firing, touching in product(
        ["tetris", "classic"], ["single", "salvo", "streak"], [True, False]
    )
]


def drawn_ship(rng, most_cells=6):
    cells, wanted = {(0, 0)}, rng.randint(1, most_cells)
    while len(cells) < wanted:
        row, column = rng.choice(sorted(cells))
        down, right = rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        cells.add((row + down, column + right))
    rows, columns = (range(min(each), max(each) + 1) for each in zip(*cells, strict=True))
    return ".".join("".join("ox"[(row, column) in cells] for column in columns) for row in rows)


def drawn_options(seed):
    """Half of them have an own fleet, which the editor would accept."""
    rng = Random(seed)
    while True:
        rules = rng.choice(["tetris", "classic", "sea-battle", *["custom"] * 4])
        options = {
            "rules": rules,
            "firing": rng.choice(["single", "salvo", "streak", "afloat"]),
            "touching": rules != "sea-battle" and rng.random() < 0.5,
            "hits": rng.choice(["unnamed", "named"]),
            "headstart": rng.choice([0, 0, 0, 3, 6, 10]),
        }
        if rules == "custom":
            fleet = ",".join(drawn_ship(rng) for _ in range(rng.randint(1, 10)))
            options |= {"size": rng.randint(6, 12), "fleet": fleet}
        try:
            in_full(options)
        except Refusal:
            continue
        return options


ANY_OPTIONS = st.integers(0, 2**32).map(drawn_options)


def option_id(options):
    return " ".join(str(value) for name, value in options.items() if name != "fleet")
