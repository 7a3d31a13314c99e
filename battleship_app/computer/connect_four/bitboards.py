"""A set of cells as the bits of an int: column by column from the bottom, with a spare bit on top.

The spare bit is always clear, so no shift can carry a line from one column into the next.
"""

from battleship_app.games.cells import Cell
from battleship_app.games.connect_four.rack import CELLS, COLUMNS, ROWS, Rack

_STRIDE = ROWS + 1


def bit(cell: Cell) -> int:
    return 1 << (cell.column * _STRIDE + ROWS - 1 - cell.row)


ALL = sum(map(bit, CELLS))
BOTTOM = sum(bit(cell) for cell in CELLS if cell.row == ROWS - 1)
ODD_ROWS = BOTTOM * 0b010101
"""The first, third and fifth rows from the bottom."""


def column_of(move: int) -> str:
    return COLUMNS[(move.bit_length() - 1) // _STRIDE]


def discs_in(rack: Rack) -> tuple[int, int]:
    """The discs of the seat to move, and all the discs."""
    return sum(map(bit, rack.drops[-2::-2])), sum(map(bit, rack.drops))


def playable(taken: int) -> int:
    """The lowest free cell of each column. Adding 1 at the bottom carries past the taken ones."""
    return (taken + BOTTOM) & ALL


def each_of(cells: int) -> list[int]:
    found = []
    while cells:
        found.append(lowest := cells & -cells)
        cells ^= lowest
    return found


def threats(discs: int) -> int:
    """The cells that would complete a line with these discs. Some may be taken, or off the rack."""
    found = (discs << 1) & (discs << 2) & (discs << 3)
    for step in (_STRIDE - 1, _STRIDE, _STRIDE + 1):
        behind, ahead = discs << step, discs >> step
        found |= behind & (behind << step) & (ahead | (discs << 3 * step))
        found |= ahead & (ahead >> step) & (behind | (discs >> 3 * step))
    return found
