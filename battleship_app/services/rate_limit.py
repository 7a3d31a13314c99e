"""How often anyone may do a thing."""

import math
from collections import deque
from datetime import datetime, timedelta

from battleship_app.games.protocol import Refusal
from battleship_app.services.clock import Clock
from battleship_app.settings import Settings

EVENT_BURST_SECONDS = 10


class TooFast(Refusal):
    pass


class RateLimit:
    """Allows each key `most` times in any stretch of `period`."""

    def __init__(self, what: str, most: int, period: timedelta, clock: Clock) -> None:
        self._what = what
        self._most = most
        self._period = period
        self._clock = clock
        self._spent: dict[str, deque[datetime]] = {}

    def spend(self, key: str) -> None:
        """Raises TooFast, which says when to try again."""
        now, spent = self._clock.now(), self._spent.setdefault(key, deque())
        while spent and spent[0] + self._period <= now:
            spent.popleft()
        if len(spent) >= self._most:
            seconds = math.ceil((spent[0] + self._period - now).total_seconds())
            wait = f"{seconds} s" if seconds <= 90 else f"{math.ceil(seconds / 60)} minutes"
            raise TooFast(f"Too many {self._what}. Try again in {wait}.")
        spent.append(now)

    def refund(self, key: str) -> None:
        if spent := self._spent.get(key):
            spent.pop()

    def forget_idle(self) -> None:
        since = self._clock.now() - self._period
        self._spent = {
            key: spent for key, spent in self._spent.items() if spent and spent[-1] > since
        }


class Limits:
    """All of them. docs/running.md says what each is counted by."""

    def __init__(self, settings: Settings, clock: Clock) -> None:
        def limit(what: str, most: int, **period: int) -> RateLimit:
            return RateLimit(what, most, timedelta(**period), clock)

        burst = settings.events_per_second * EVENT_BURST_SECONDS
        self.events = limit("clicks", burst, seconds=EVENT_BURST_SECONDS)
        self.new_games = limit("new games", settings.new_games_per_minute, minutes=1)
        self.messages = limit("messages", 5, seconds=10)
        self.wrong_passwords = limit("wrong passwords", settings.wrong_passwords, minutes=10)
        self.forms = limit("requests", settings.forms_per_minute, minutes=1)
        self.registrations = limit("new accounts", settings.registrations_per_hour, hours=1)
        self.reset_mails = limit("reset mails", settings.reset_mails_per_hour, hours=1)

    def forget_idle(self) -> None:
        for limit in vars(self).values():
            limit.forget_idle()
