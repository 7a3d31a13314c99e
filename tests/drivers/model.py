"""The game again, as plainly as it can be put and with none of the app's code, to compare with."""

from hypothesis import strategies as st

CELLS = st.sampled_from(
    [f"{column}{row}" for column in "ABCDEFGHIJKL" for row in range(1, 13)] + ["A0", "M1", "11"]
)
MOVES = st.lists(CELLS, min_size=1, max_size=1) | st.lists(CELLS, max_size=4)


def near(one, other):
    return abs(ord(one[0]) - ord(other[0])) <= 1 and abs(int(one[1:]) - int(other[1:])) <= 1


class Model:
    def __init__(self, options, fleets, first=1):
        """`fleets` are as they are saved: [{"ship": …, "cells": […]}, …] for each seat."""
        size = options.get("size") or (8 if options["rules"] == "tetris" else 10)
        self.grid = [
            f"{column}{row + 1}" for column in "ABCDEFGHIJKL"[:size] for row in range(size)
        ]
        self.firing, self.touching = options["firing"], options["touching"]
        self.ships = {seat: [set(ship["cells"]) for ship in fleets[seat - 1]] for seat in (1, 2)}
        self.fired = {1: [], 2: []}
        self.names = (
            {cell: ship["ship"] for ship in fleets[0] for cell in ship["cells"]},
            {cell: ship["ship"] for ship in fleets[1] for cell in ship["cells"]},
        )
        self.named, self.free = options.get("hits") == "named", options.get("headstart", 0)
        self.first, self.seat = first, 1 if self.free else first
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
        afloat = sum(not ship <= set(self.fired[3 - self.seat]) for ship in self.ships[self.seat])
        shots = {"salvo": 3, "afloat": afloat}[self.firing] if self.is_salvo() else 1
        return min(shots, len(self.open_cells()))

    def is_salvo(self):
        return self.firing in ("salvo", "afloat") and self.moves >= self.free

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
        elif self.moves <= self.free:
            self.seat = self.first if self.moves == self.free else 1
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
            name = self.names[2 - seat][cell] if self.named and struck and not sunk else ""
            told.append((cell, "sunk" if sunk else "hit" if struck else "miss", name))
        return told

    def check(self, view, *seen):
        """`view` holds every result, and the ships afloat of just the seats in `seen`."""
        for owner, chart in zip((1, 2), view.charts, strict=True):
            told = [(str(shot.cell), shot.result, shot.named) for shot in chart.shots]
            assert told == self.results(3 - owner)
            afloat = [ship for ship in self.ships[owner] if not ship <= set(self.fired[3 - owner])]
            shown = [set(map(str, ship.cells)) for ship in chart.afloat]
            assert shown == (afloat if owner in seen else [])
