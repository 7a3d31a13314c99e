"""Rate limits, as sliding windows."""

import math
from collections import deque
from datetime import datetime, timedelta

from battleship_app.errors import Refusal
from battleship_app.services.runtime.clock import Clock
from battleship_app.services.runtime.redis import RedisClient
from battleship_app.settings import Settings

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
        now, spent = self._clock.now(), self._spent
        while spent and spent[0] + self._period <= now:
            spent.popleft()
        if len(spent) >= self._most:
            raise TooFast(self._what, spent[0] + self._period - now)
        spent.append(now)

    def refund(self) -> None:
        if self._spent:
            self._spent.pop()


class RateLimit:
    """An allowance for each key, across all workers.

    Each worker keeps a count of its own too, which holds when Redis is down or emptied.
    """

    def __init__(
        self, what: str, most: int, period: timedelta, clock: Clock, redis: RedisClient | None
    ) -> None:
        self._what = what
        self._most = most
        self._period = period
        self._clock = clock
        self._redis = redis
        self._allowances: dict[str, Allowance] = {}

    async def spend(self, key: str, *, count: bool = True) -> None:
        """Raises TooFast. Without `count`, it only checks that there is room."""
        own = self._allowances.get(key) or Allowance(
            self._what, self._most, self._period, self._clock
        )
        own.spend()
        if count:
            self._allowances[key] = own
        else:
            own.refund()
        shared = f"{self._what} {key}", self._most, self._period, count
        if room_at := self._redis and await self._redis.spend(*shared):
            if count:
                own.refund()
            raise TooFast(self._what, room_at - self._clock.now())

    async def refund(self, key: str) -> None:
        if own := self._allowances.get(key):
            own.refund()
        if self._redis:
            await self._redis.refund(f"{self._what} {key}")

    def forget_idle(self) -> None:
        self._allowances = {
            key: own for key, own in self._allowances.items() if not own.is_untouched
        }


class Limits:
    """Every rate limit. docs/limits.md says what each is counted by."""

    def __init__(self, settings: Settings, clock: Clock, redis: RedisClient | None) -> None:
        self._clock = clock
        self._events = settings.events_per_second * EVENT_BURST.seconds
        self._all: list[RateLimit] = []

        def limit(what: str, most: int, **period: int) -> RateLimit:
            self._all.append(RateLimit(what, most, timedelta(**period), clock, redis))
            return self._all[-1]

        self.sockets = limit("connections", settings.sockets_per_minute, minutes=1)
        self.floods = limit("floods", 3, minutes=1)
        self.new_games = limit("new games", settings.new_games_per_minute, minutes=1)
        self._new_games_by_address = limit(
            "new games from your network", settings.new_games_per_day, days=1
        )
        self.page_faults = Allowance("page faults", 5, timedelta(minutes=10), clock)
        """Those that this worker logs."""
        self.messages = limit("messages", 5, seconds=10)
        self.direct_messages = limit("messages to friends", 20, seconds=10)
        self.requests = limit("friend requests and challenges", 30, minutes=1)
        self.searches = limit("searches", 90, minutes=1)
        self.pictures = limit("pictures", 30, minutes=1)
        self.reviews = limit("new reviews", 30, minutes=1)
        self.layouts = limit("random placements and changes of a fleet", 300, minutes=1)
        self.new_contests = limit("new contests", 60, hours=1)
        self.reports = limit("reports", 20, hours=1)
        self.reports_by_address = limit("reports from your network", 200, hours=1)
        self.wrong_codes = limit("wrong codes", 10, minutes=1)
        self.wrong_codes_by_address = limit("wrong codes from your network", 600, minutes=10)
        self.wrong_passwords = limit("wrong passwords", settings.wrong_passwords, minutes=10)
        self.forms = limit("requests", settings.forms_per_minute, minutes=1)
        self.registrations = limit("new accounts", settings.registrations_per_hour, hours=1)
        self.reset_mails = limit("reset mails", settings.reset_mails_per_hour, hours=1)

    async def spend_new_game(self, person_id: str, address: str) -> None:
        """Raises TooFast. A cookie costs nothing, so the address is counted too."""
        await self.new_games.spend(person_id)
        await self._new_games_by_address.spend(address)

    def events(self) -> Allowance:
        """A limit on one socket's events."""
        return Allowance("clicks", self._events, EVENT_BURST, self._clock)

    def frames(self) -> Allowance:
        """A limit on one socket's messages of any kind. A socket that passes it is closed."""
        return Allowance("socket messages", 2 * self._events, EVENT_BURST, self._clock)

    def forget_idle(self) -> None:
        for limit in self._all:
            limit.forget_idle()
