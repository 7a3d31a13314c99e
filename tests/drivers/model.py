"""The game again, as plainly as it can be put and with none of the app's code, to compare with."""

from hypothesis import strategies as st

GRID = [f"{column}{row}" for column in "ABCDEFGH" for row in range(1, 9)]
NONSENSE = st.sampled_from(["", "A0", "A9", "I1", "Z99", "11", "AA"])


class Model:
    def __init__(self, fleets, first=1):
        """`fleets` are as they are saved: [{"ship": …, "cells": […]}, …] for each seat."""
        self.ships = {seat: [set(ship["cells"]) for ship in fleets[seat - 1]] for seat in (1, 2)}
        self.fired = {1: [], 2: []}
        self.seat = first
        self.winner = None
        self.moves = 0

    def fire(self, cell):
        """Whether the shot was allowed."""
        if self.winner or cell not in GRID or cell in self.fired[self.seat]:
            return False
        self.fired[self.seat].append(cell)
        self.moves += 1
        if self.targets():
            self.seat = 3 - self.seat
        else:
            self.winner = self.seat
        return True

    def targets(self):
        """The cells that the seat to move has yet to hit."""
        return sorted(set().union(*self.ships[3 - self.seat]) - set(self.fired[self.seat]))

    def results(self, seat):
        told = []
        for count, cell in enumerate(self.fired[seat], start=1):
            struck = [ship for ship in self.ships[3 - seat] if cell in ship]
            sunk = struck and struck[0] <= set(self.fired[seat][:count])
            told.append((cell, "sunk" if sunk else "hit" if struck else "miss"))
        return told

    def check(self, view, viewer):
        """`view` holds every result, and no ship afloat that `viewer` may not see."""
        for owner, chart in zip((1, 2), view.charts, strict=True):
            assert [(str(shot.cell), shot.result) for shot in chart.shots] == self.results(
                3 - owner
            )
            afloat = [ship for ship in self.ships[owner] if not ship <= set(self.fired[3 - owner])]
            shown = [set(map(str, ship.cells)) for ship in chart.afloat]
            assert shown == (afloat if self.winner or owner == viewer else [])
