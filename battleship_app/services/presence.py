"""Which matches are on somebody's screen."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from battleship_app.services.clock import Clock

# Long enough for a refresh, too short for the other player to take the chair.
LINGER = timedelta(seconds=5)

Span = tuple[datetime, datetime]


class Presence:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._tabs: Counter[str] = Counter()
        self._shown_since: dict[str, datetime] = {}
        self._left_at: dict[str, datetime] = {}

    @contextmanager
    def showing(self, match_id: str, on_last_leaving: Callable[[Span], None]) -> Iterator[None]:
        self._tabs[match_id] += 1
        self._shown_since.setdefault(match_id, self._clock.now())
        try:
            yield
        finally:
            self._tabs[match_id] -= 1
            if not self._tabs[match_id]:
                del self._tabs[match_id]
                self._forget_departures()
                self._left_at[match_id] = now = self._clock.now()
                on_last_leaving((self._shown_since.pop(match_id), now))

    def span(self, match_id: str) -> Span | None:
        """The time for which it has been on a screen without a break, up to now."""
        since = self._shown_since.get(match_id)
        return since and (since, self._clock.now())

    def shown_lately(self, match_id: str) -> bool:
        self._forget_departures()
        return match_id in self._tabs or match_id in self._left_at

    def _forget_departures(self) -> None:
        since = self._clock.now() - LINGER
        self._left_at = {match: left for match, left in self._left_at.items() if left > since}
