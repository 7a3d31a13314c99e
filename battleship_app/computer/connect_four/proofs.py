"""What a short search proves: who can force a win within DEPTH of their own discs."""

from battleship_app.computer.connect_four.bitboards import (
    ALL,
    column_of,
    discs_in,
    each_of,
    playable,
    threats,
)
from battleship_app.computer.connect_four.search import WORTH, safe_moves
from battleship_app.games.connect_four.rack import Rack

DEPTH = 4

Values = dict[str, int]
"""For each open column, the most central first. With +k the mover wins by their k-th disc from
now, and with -k the other player does. 0 says only that neither can force a win within DEPTH."""


class Prover:
    """It remembers the positions that it has searched."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, int, int], bool] = {}

    def values(self, rack: Rack) -> Values:
        own, taken = discs_in(rack)
        moves = sorted(each_of(playable(taken)), key=lambda move: -WORTH[move])
        return {column_of(move): self._value(own, taken, move) for move in moves}

    def best_play(self, rack: Rack) -> list[str]:
        """The columns from here to a forced win, against the longest defence. There must be one."""
        columns = []
        while not rack.is_over:
            columns.append(best_column(self.values(rack)))
            rack = rack.play(columns[-1])
        return columns

    def _value(self, own: int, taken: int, move: int) -> int:
        if move & threats(own):
            return 1
        other, taken = own ^ taken, taken | move
        for discs in range(1, DEPTH + 1):
            if self._wins(other, taken, discs):
                return -discs
            if discs < DEPTH and self._loses(other, taken, discs):
                return discs + 1
        return 0

    def _wins(self, own: int, taken: int, discs: int) -> bool:
        """Whether the side to move can force a win with that many of its discs, or fewer."""
        if playable(taken) & threats(own):
            return True
        if discs == 1:
            return False
        if (key := (own, taken, discs)) not in self._known:
            self._known[key] = any(
                self._loses(own ^ taken, taken | move, discs - 1) for move in _safe(own, taken)
            )
        return self._known[key]

    def _loses(self, own: int, taken: int, discs: int) -> bool:
        """Whether the side to move, which cannot win at once, loses to that many of the other's."""
        return taken != ALL and all(
            self._wins(own ^ taken, taken | move, discs) for move in _safe(own, taken)
        )


def best_column(values: Values) -> str:
    """The quickest win; else a column that is not proved to lose; else the slowest loss."""

    def badness(column: str) -> int:
        value = values[column]
        if value > 0:
            return value
        return 2 * DEPTH + 2 + value if value < 0 else DEPTH + 1

    return min(values, key=badness)


def _safe(own: int, taken: int) -> list[int]:
    return each_of(safe_moves(taken, threats(own ^ taken) & (ALL ^ taken)))
