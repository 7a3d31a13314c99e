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
        """The columns from here to a forced win, against the longest defence. There must be one.

        A block is chosen if it is as good as any, or the win would look like a gift.
        """
        columns = []
        while not rack.is_over:
            values = self.values(rack)
            blocks_first = {column: values[column] for column in blocks(rack)} | values
            columns.append(best_column(blocks_first))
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
    wins = [column for column, value in values.items() if value > 0]
    unproved = [column for column, value in values.items() if value == 0]
    return min(wins or unproved or values, key=lambda column: values[column])


def blocks(rack: Rack) -> list[str]:
    """The columns in which the other player is about to make four."""
    own, taken = discs_in(rack)
    return [column_of(move) for move in each_of(playable(taken) & threats(own ^ taken))]


def _safe(own: int, taken: int) -> list[int]:
    return each_of(safe_moves(taken, threats(own ^ taken) & (ALL ^ taken)))
