"""How often anyone may do a thing."""

import math
from datetime import timedelta

from battleship_app.games.protocol import Refusal
from battleship_app.services.clock import Clock


class TooFast(Refusal):
    pass


class RateLimit:
    """Allows each key `most` at once, and gives them back evenly over `period`."""

    def __init__(self, what: str, most: int, period: timedelta, clock: Clock) -> None:
        self._what = what
        self._most = most
        self._per_second = most / period.total_seconds()
        self._clock = clock
        self._spent: dict[str, tuple[float, float]] = {}

    def spend(self, key: str) -> None:
        """Raises TooFast, which says when to try again."""
        now = self._clock.now().timestamp()
        spent = self._spent_at(key, now) + 1
        if spent > self._most:
            wait = math.ceil((spent - self._most) / self._per_second)
            raise TooFast(f"Too many {self._what}. Try again in {wait} s.")
        self._spent[key] = (spent, now)

    def forget_idle(self) -> None:
        now = self._clock.now().timestamp()
        self._spent = {key: entry for key, entry in self._spent.items() if self._spent_at(key, now)}

    def _spent_at(self, key: str, now: float) -> float:
        spent, then = self._spent.get(key, (0.0, now))
        return max(0.0, spent - max(0.0, now - then) * self._per_second)
