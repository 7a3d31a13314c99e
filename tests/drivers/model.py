"""The game again, as plainly as it can be put and with none of the app's code, to compare with."""

from itertools import product

from hypothesis import strategies as st

EVERY_OPTION = [
    {"rules": rules, "firing": firing, "touching": touching}
    for rules, firing, touching in product(
        ["tetris", "classic"], ["single", "salvo", "streak"], [True, False]
    )
]

CELLS = st.sampled_from(
    [f"{column}{row}" for column in "ABCDEFGHIJ" for row in range(1, 11)] + ["A0", "K1", "11"]
)
MOVES = st.lists(CELLS, min_size=1, max_size=1) | st.lists(CELLS, max_size=4)


def near(one, other):
    return abs(ord(one[0]) - ord(other[0])) <= 1 and abs(int(one[1:]) - int(other[1:])) <= 1


class Model:
    def __init__(self, options, fleets, first=1):
        """`fleets` are as they are saved: [{"ship": …, "cells": […]}, …] for each seat."""
        size = {"tetris": 8, "classic": 10}[options["rules"]]
        self.grid = [f"{column}{row + 1}" for column in "ABCDEFGHIJ"[:size] for row in range(size)]
        self.firing, self.touching = options["firing"], options["touching"]
        self.ships = {seat: [set(ship["cells"]) for ship in fleets[seat - 1]] for seat in (1, 2)}
        self.fired = {1: [], 2: []}
        self.seat = first
        self.winner = None
        self.moves = 0

    def open_cells(self):
        fired = set(self.fired[self.seat])
        wrecks = [cell for ship in self.ships[3 - self.seat] if ship <= fired for cell in ship]
        return [
            cell
            for cell in self.grid
            if cell not in fired and (self.touching or not any(near(cell, w) for w in wrecks))
        ]

    def due(self):
        return min(3, len(self.open_cells())) if self.firing == "salvo" else 1

    def allows(self, cells):
        distinct = len(set(cells)) == len(cells) == self.due()
        return not self.winner and distinct and set(cells) <= set(self.open_cells())

    def fire(self, cells):
        assert self.allows(cells)
        hit = cells[0] in self.targets()
        self.fired[self.seat] += cells
        self.moves += 1
        if not self.targets():
            self.winner = self.seat
        elif not (self.firing == "streak" and hit):
            self.seat = 3 - self.seat

    def targets(self):
        """The cells that the seat to move has yet to hit."""
        return sorted(set().union(*self.ships[3 - self.seat]) - set(self.fired[self.seat]))

    def best_move(self):
        return list(dict.fromkeys(self.targets() + self.open_cells()))[: self.due()]

    def worst_move(self):
        targets = self.targets()
        return sorted(self.open_cells(), key=targets.__contains__)[: self.due()]

    def results(self, seat):
        told = []
        for count, cell in enumerate(self.fired[seat], start=1):
            struck = [ship for ship in self.ships[3 - seat] if cell in ship]
            sunk = struck and struck[0] <= set(self.fired[seat][:count])
            told.append((cell, "sunk" if sunk else "hit" if struck else "miss"))
        return told

    def check(self, view, *seen):
        """`view` holds every result, and the ships afloat of just the seats in `seen`."""
        for owner, chart in zip((1, 2), view.charts, strict=True):
            told = [(str(shot.cell), shot.result) for shot in chart.shots]
            assert told == self.results(3 - owner)
            afloat = [ship for ship in self.ships[owner] if not ship <= set(self.fired[3 - owner])]
            shown = [set(map(str, ship.cells)) for ship in chart.afloat]
            assert shown == (afloat if owner in seen else [])
