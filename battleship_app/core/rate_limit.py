"""Rate limits that guard a worker: sliding windows, kept in its memory."""

import math
from collections import deque
from datetime import datetime, timedelta
from functools import partial

from battleship_app.core.clock import Clock
from battleship_app.core.settings import Settings
from battleship_app.errors import Refusal

EVENT_BURST = timedelta(seconds=3)


def wait_in_words(wait: timedelta) -> str:
    seconds = math.ceil(wait.total_seconds())
    if seconds <= 2 * 3600:
        return f"{seconds} s" if seconds <= 90 else f"{math.ceil(seconds / 60)} minutes"
    hours = math.ceil(seconds / 3600)
    return f"{hours} hours" if hours <= 48 else f"{math.ceil(hours / 24)} days"


class TooFast(Refusal):
    def __init__(self, what: str, wait: timedelta) -> None:
        super().__init__(f"Too many {what}. Try again in {wait_in_words(wait)}.")


class Allowance:
    """Allows `most` uses in any window of length `period`."""

    def __init__(self, what: str, most: int, period: timedelta, clock: Clock) -> None:
        self._what = what
        self._most = most
        self._period = period
        self._clock = clock
        self._spent: deque[datetime] = deque()

    @property
    def is_untouched(self) -> bool:
        return not self._spent or self._spent[-1] + self._period <= self._clock.now()

    def spend(self) -> None:
        """Raises TooFast, which says when to try again."""
        now = self._clock.now()
        spent = self._spent
        while spent and spent[0] + self._period <= now:
            spent.popleft()
        if len(spent) >= self._most:
            raise TooFast(self._what, spent[0] + self._period - now)
        spent.append(now)

    def refund(self) -> None:
        if self._spent:
            self._spent.pop()


class RateLimit:
    """An allowance for each key."""

    def __init__(self, what: str, most: int, period: timedelta, clock: Clock) -> None:
        self._new_allowance = partial(Allowance, what, most, period, clock)
        self._allowances: dict[str, Allowance] = {}

    def spend(self, key: str) -> None:
        """Raises TooFast."""
        if key not in self._allowances:
            self._allowances[key] = self._new_allowance()
        self._allowances[key].spend()

    def require_room(self, key: str) -> None:
        """Raises TooFast. It counts nothing."""
        if allowance := self._allowances.get(key):
            allowance.spend()
            allowance.refund()

    def refund(self, key: str) -> None:
        if allowance := self._allowances.get(key):
            allowance.refund()

    def forget_idle(self) -> None:
        self._allowances = {
            key: own for key, own in self._allowances.items() if not own.is_untouched
        }


class Limits:
    """docs/limits.md says what each is counted by. Those that guard a secret are `Attempts`."""

    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._clock = clock
        self._events = settings.events_per_second * EVENT_BURST.seconds
        self._all: list[RateLimit] = []

        def limit(what: str, most: int, **period: int) -> RateLimit:
            self._all.append(RateLimit(what, most, timedelta(**period), clock))
            return self._all[-1]

        self.sockets = limit("connections", settings.sockets_per_minute, minutes=1)
        self.floods = limit("floods", 3, minutes=1)
        self.new_games = limit("new games", settings.new_games_per_minute, minutes=1)
        self._new_games_by_address = limit(
            "new games from your network", settings.new_games_per_day, days=1
        )
        self.page_faults = Allowance("page faults", 5, timedelta(minutes=10), clock)
        """Limits how many faults reported by browsers this worker logs."""
        self.messages = limit("messages", 5, seconds=10)
        self.direct_messages = limit("messages to friends", 20, seconds=10)
        self.requests = limit("friend requests and challenges", 30, minutes=1)
        self.searches = limit("searches", 90, minutes=1)
        self.pictures = limit("pictures", 30, minutes=1)
        self.reviews = limit("new reviews", 30, minutes=1)
        self.layouts = limit("random placements and changes of a fleet", 300, minutes=1)
        self.subscriptions = limit("requests to be notified", 20, hours=1)
        self.new_contests = limit("new contests", 60, hours=1)
        self.reports = limit("reports", 20, hours=1)
        self.reports_by_address = limit("reports from your network", 200, hours=1)
        self.forms = limit("requests", settings.forms_per_minute, minutes=1)
        self.registrations = limit("new accounts", settings.registrations_per_hour, hours=1)

    def spend_new_game(self, person_id: str, address: str) -> None:
        """Raises TooFast. Anyone can get a new cookie, so the address is counted too."""
        self.new_games.spend(person_id)
        self._new_games_by_address.spend(address)

    def events(self) -> Allowance:
        """A limit on one socket's events."""
        return Allowance("clicks", self._events, EVENT_BURST, self._clock)

    def frames(self) -> Allowance:
        """A limit on one socket's messages of any kind. A socket that passes it is closed."""
        return Allowance("socket messages", 2 * self._events, EVENT_BURST, self._clock)

    def forget_idle(self) -> None:
        for limit in self._all:
            limit.forget_idle()
