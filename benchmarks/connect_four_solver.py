"""How often Admiral keeps the best result at Connect Four, by an exhaustive search of its own.

It shares only the list of lines with Admiral's search, and follows each game to its end.
"""

import sys
from collections import Counter
from random import Random

from battleship_app.computer.connect_four.player import choose_column
from battleship_app.computer.levels import Level
from battleship_app.games.connect_four.rack import CELLS, COLUMNS, LINES, Rack

POSITIONS = 100
DISCS = (26, 22, 18)

_WIDTH = len(COLUMNS)
_MIDDLE_FIRST = sorted(range(_WIDTH), key=lambda column: abs(column - _WIDTH // 2))
_REST_OF_LINES = [
    [sum(1 << CELLS.index(other) for other in line - {cell}) for line in LINES if cell in line]
    for cell in CELLS
]


class Solver:
    """Results are 1, 0 and -1 for the seat to move. Cells are numbered in reading order."""

    def __init__(self, rack: Rack) -> None:
        self._discs = [sum(1 << CELLS.index(c) for c in rack.drops[last::-2]) for last in (-2, -1)]
        self._next = [
            CELLS.index(c) if c.row >= 0 else -1 for c in map(rack.landing, range(_WIDTH))
        ]
        self._known: dict[tuple[int, int], tuple[int, int]] = {}

    def results(self) -> dict[str, int]:
        """Of each open column."""
        own, other = self._discs
        return {
            COLUMNS[column]: 1 if _completes(own, cell) else self._after(own, other, column, -1, 1)
            for column, cell in enumerate(self._next)
            if cell >= 0
        }

    def _after(self, own: int, other: int, column: int, low: int, high: int) -> int:
        cell = self._next[column]
        self._next[column] -= _WIDTH
        result = -self._result(other, own | 1 << cell, -high, -low)
        self._next[column] = cell
        return result

    def _result(self, own: int, other: int, low: int, high: int) -> int:
        least, most = self._known.get((own, other), (-1, 1))
        if least >= high or least == most:
            return least
        if most <= low:
            return most
        columns = [column for column in _MIDDLE_FIRST if self._next[column] >= 0]
        if any(_completes(own, self._next[column]) for column in columns):
            return 1
        forced = [column for column in columns if _completes(other, self._next[column])]
        best = -1 if columns else 0
        for column in forced[:1] or columns:
            best = max(best, self._after(own, other, column, max(low, best), high))
            if best >= high:
                break
        self._known[own, other] = best if best > low else least, best if best < high else most
        return best


def _completes(discs: int, cell: int) -> bool:
    for rest in _REST_OF_LINES[cell]:  # noqa: SIM110 (a generator would take twice the time)
        if discs & rest == rest:
            return True
    return False


def telling_position(discs: int, rng: Random) -> tuple[Rack, dict[str, int]]:
    """From a game between Officers: one in which a move that looks safe can spoil the result."""
    while True:
        rack = Rack()
        while len(rack.drops) < discs and not rack.is_over:
            rack = rack.play(choose_column(rack, Level.OFFICER, rng))
        if rack.is_over or _wins_at_once(rack):
            continue
        safe = [column for column in rack.open_columns if not _wins_at_once(rack.play(column))]
        if len(safe) > 1 and len({*map((results := Solver(rack).results()).get, safe)}) > 1:
            return rack, results


def _wins_at_once(rack: Rack) -> bool:
    return not rack.is_over and any(rack.play(column).winner for column in rack.open_columns)


def main() -> None:
    for discs in map(int, sys.argv[1:] or DISCS):
        rng, kept = Random(discs), Counter[Level]()
        for _ in range(POSITIONS):
            rack, results = telling_position(discs, rng)
            best = max(results.values())
            kept.update(
                level for level in Level if results[choose_column(rack, level, rng)] == best
            )
        tally = ", ".join(f"{level} {kept[level]}" for level in Level)
        print(f"{discs} discs, {POSITIONS} positions: {tally}", flush=True)


if __name__ == "__main__":
    main()
