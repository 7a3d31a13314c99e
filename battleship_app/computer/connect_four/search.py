"""Alpha-beta search, deeper and deeper until its budget of positions is spent."""

from contextlib import suppress

from battleship_app.computer.connect_four.bitboards import (
    ALL,
    BOTTOM,
    ODD_ROWS,
    bit,
    each_of,
    playable,
    threats,
)
from battleship_app.games.connect_four.rack import CELLS, LINES

WIN = 10_000
"""A win's value. The discs that it takes are subtracted, to prefer quick wins and slow losses."""
DECIDED = WIN - 2 * len(CELLS)
TABLE_SIZE = 100_003  # a prime, because many keys share their low bits

# When the rack fills up, the first player is left the odd rows and the second the even ones.
# So a threat on a player's own rows tends to win, and is worth more than any other.
OWN_ROW_THREAT, OTHER_THREAT = 26, 8

WORTH = {bit(cell): sum(cell in line for line in LINES) for cell in CELLS}
"""The worth of a disc in each cell: the number of lines through that cell."""

_Entry = tuple[int, int, int, int, int]
"""A position's key, the depth searched, its least and greatest value, and its best move."""


class _BudgetSpent(Exception):
    pass


class Search:
    """Values are for the seat to move. The caller has checked that it cannot win at once."""

    def __init__(self, budget: int, *, sees_threats: bool = True) -> None:
        self._budget = budget
        self._sees_threats = sees_threats
        self._table: dict[int, _Entry] = {}

    def best_move(self, own: int, taken: int, moves: list[int]) -> int:
        """The best of these moves. A tie goes to the earliest in the list."""
        best = moves[0]
        with suppress(_BudgetSpent):
            for depth in range(1, len(CELLS) - taken.bit_count() + 1):
                most = -WIN
                for move in sorted(moves, key=lambda move, first=best: move != first):
                    # The best move so far is tried first, so running out of budget is safe.
                    if (value := self.value_of(own, taken, move, depth, most)) > most:
                        best, most = move, value
                if abs(most) >= DECIDED:
                    break
        return best

    def value_of(self, own: int, taken: int, move: int, depth: int, floor: int = -WIN) -> int:
        """The move's value, exact if above `floor`. It must be one of the `safe_moves`."""
        theirs, own, taken = own ^ taken, own | move, taken | move
        lead = sum(map(WORTH.__getitem__, each_of(theirs))) - sum(
            map(WORTH.__getitem__, each_of(own))
        )
        return -self._value(
            theirs, taken, threats(theirs), threats(own), lead, depth - 1, -WIN, -floor
        )

    def _value(
        self,
        own: int,
        taken: int,
        mine: int,
        yours: int,
        lead: int,
        depth: int,
        low: int,
        high: int,
    ) -> int:
        """`mine` and `yours` are each side's threats, and `lead` is the difference in WORTH."""
        self._budget -= 1
        if self._budget < 0:
            raise _BudgetSpent
        free = ALL ^ taken
        if not (moves := safe_moves(taken, yours & free)):
            return taken.bit_count() - WIN if free else 0
        if free.bit_count() <= 2:
            return 0
        if moves & (moves - 1):
            if depth <= 0:
                return lead + self._prospects(taken, mine & free, yours & free)
            depth -= 1  # a forced move does not count toward the depth
        key, first = own + taken + BOTTOM, 0
        if (entry := self._table.get(key % TABLE_SIZE)) and entry[0] == key:
            _, searched, least, most, first = entry
            if searched >= depth and (least >= high or least == most):
                return least
            if searched >= depth and most <= low:
                return most
        ranked = []
        for move in each_of(moves):
            after = threats(own | move)
            promise = 16 * (after & (free ^ move)).bit_count() + WORTH[move]
            ranked.append((WIN if move == first else promise, move, after))
        best, theirs = -WIN, own ^ taken
        for _, move, after in sorted(ranked, reverse=True):
            value = -self._value(
                theirs,
                taken | move,
                yours,
                after,
                -lead - WORTH[move],
                depth,
                -high,
                -max(low, best),
            )
            if value > best:
                best, first = value, move
                if best >= high:
                    break
        bounds = best if best > low else -WIN, best if best < high else WIN
        self._table[key % TABLE_SIZE] = key, depth, *bounds, first
        return best

    def _prospects(self, taken: int, mine: int, yours: int) -> int:
        if not self._sees_threats:
            return 0
        my_rows = ALL ^ ODD_ROWS if taken.bit_count() % 2 else ODD_ROWS
        # A threat just above the opponent's will never be reached.
        mine, yours = mine & ~(yours << 1), yours & ~(mine << 1)
        on_own_rows = (mine & my_rows).bit_count() - (yours & ~my_rows).bit_count()
        in_all = mine.bit_count() - yours.bit_count()
        return (OWN_ROW_THREAT - OTHER_THREAT) * on_own_rows + OTHER_THREAT * in_all


def safe_moves(taken: int, danger: int) -> int:
    """The moves after which the opponent, who threatens these free cells, cannot win at once."""
    moves = playable(taken)
    if must_block := moves & danger:
        moves = 0 if must_block & (must_block - 1) else must_block
    return moves & ~(danger >> 1)
