"""The time that a match has taken, and its turn clock. Times are passed in."""

from datetime import datetime
from typing import NamedTuple

TURN_SECONDS = 60
PLACING_SECONDS = 120
TIMEOUTS_TO_FORFEIT = 3


class Timing(NamedTuple):
    turn_limit: int | None = None
    played: float = 0
    turn: float = 0
    counted_to: datetime | None = None

    def counting(self, start: datetime, end: datetime, *, in_turn: bool) -> "Timing":
        """Adds the part of this period that has not been counted yet."""
        start = max(start, self.counted_to or start)
        if end <= start:
            return self._replace(counted_to=start)
        spent = (end - start).total_seconds()
        return Timing(self.turn_limit, self.played + spent, self.turn + spent * in_turn, end)

    def next_turn(self) -> "Timing":
        return self._replace(turn=0)
