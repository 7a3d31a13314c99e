"""A Battleship bot: battleship arena --bot "python examples/bot.py". See docs/bots.md."""

import json
import random
import sys

SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]
CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


def around(cells: set[str], steps: list[tuple[int, int]]) -> set[str]:
    return {f"{chr(ord(cell[0]) + x)}{int(cell[1:]) + y}" for cell in cells for x, y in steps}


def choose(request: dict) -> list[str]:
    """Fires next to a hit on a ship that is still afloat, or else at random."""
    size, shots = request["size"], request["shots"]
    sunk = {cell for shot in shots for cell in shot.get("cells", [])}
    hits = {shot["cell"] for shot in shots if shot["result"] == "hit"} - sunk
    closed = {shot["cell"] for shot in shots}
    if not request["touching"]:
        closed |= around(sunk, SIDES + CORNERS)
    grid = [f"{column}{row + 1}" for column in "ABCDEFGHIJKL"[:size] for row in range(size)]
    cells = [cell for cell in grid if cell not in closed]
    random.Random(request["seed"]).shuffle(cells)
    leads = around(hits, SIDES)
    cells.sort(key=lambda cell: cell not in leads)
    return cells[: request["count"]]


for line in sys.stdin:
    print(json.dumps({"cells": choose(json.loads(line))}), flush=True)
