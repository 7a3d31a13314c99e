"""Which matches are on somebody's screen."""

from datetime import datetime, timedelta

from battleship_app.services.clock import Clock
from battleship_app.services.tabs import Tab

# Long enough for a refresh, too short for the other player to take the chair.
LINGER = timedelta(seconds=5)

Span = tuple[datetime, datetime]


class Presence:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._tabs: dict[str, set[Tab]] = {}
        self._shown_since: dict[str, datetime] = {}
        self._left_at: dict[str, datetime] = {}

    def show(self, match_id: str, tab: Tab) -> None:
        self._tabs.setdefault(match_id, set()).add(tab)
        self._shown_since.setdefault(match_id, self._clock.now())

    def stop_showing(self, match_id: str, tab: Tab) -> Span | None:
        """If it was the last tab to show the match, the span that ends with it."""
        if self._tabs.get(match_id) != {tab}:
            self._tabs.get(match_id, set()).discard(tab)
            return None
        del self._tabs[match_id]
        self._forget_departures()
        self._left_at[match_id] = now = self._clock.now()
        return self._shown_since.pop(match_id), now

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
