"""Finding a stranger to play. A place in the queue lasts as long as its tab is open."""

import asyncio
from collections.abc import AsyncGenerator, Set
from dataclasses import dataclass
from datetime import datetime
from itertools import combinations
from random import Random

from battleship_app.games.catalogue import RULEBOOKS
from battleship_app.games.protocol import Refusal
from battleship_app.games.records import Player
from battleship_app.services.bus import Bus
from battleship_app.services.calls import Calls
from battleship_app.services.clock import Clock
from battleship_app.services.dealing import Plan, new_series
from battleship_app.services.ledger import Ledger
from battleship_app.services.presence import LINGER
from battleship_app.services.rate_limit import Limits
from battleship_app.services.tabs import Tab
from battleship_app.storage import playing
from battleship_app.storage.database import Database


@dataclass(frozen=True)
class Wait:
    seconds: float
    match_id: str | None


@dataclass(frozen=True)
class _Ticket:
    tab: Tab
    plan: Plan
    since: datetime

    @property
    def player(self) -> Player:
        return Player(self.tab.account_id, name=self.tab.username, by_hand=self.plan.by_hand)

    def suits(self, other: "_Ticket") -> bool:
        same_game = (self.plan.kind, self.plan.options) == (other.plan.kind, other.plan.options)
        return same_game and self.tab.people.isdisjoint(other.tab.people)


class Queue:
    def __init__(
        self,
        database: Database,
        ledger: Ledger,
        bus: Bus,
        calls: Calls,
        limits: Limits,
        clock: Clock,
        rng: Random,
    ) -> None:
        self._database = database
        self._ledger = ledger
        self._bus = bus
        self._calls = calls
        self._limits = limits
        self._clock = clock
        self._rng = rng
        self._tickets: dict[Tab, _Ticket] = {}
        self._dropped: dict[str, tuple[datetime, datetime]] = {}
        """By account: when it joined, and when its tab went. So a refresh keeps its place."""
        self._pairing = asyncio.Lock()

    async def wait(self, tab: Tab, plan: Plan) -> AsyncGenerator[Wait, None]:
        """Queue for the plan's rule set. Yields at once, and again when there is a match."""
        if not tab.account_id:
            raise Refusal("Log in to play online.")
        self._limits.new_games.spend(tab.account_id)
        options = RULEBOOKS[plan.kind].rated_options(plan.options)
        plan = Plan(plan.kind, options, by_hand=plan.by_hand, clock=True)
        with self._bus.subscribe(tab, *tab.people) as changed:
            ticket = _Ticket(tab, plan, self._waiting_since(tab))
            try:
                if not (match_id := await self.current_match(tab)):
                    self._tickets[tab] = ticket
                    await asyncio.shield(self._pair())
                while not match_id:
                    yield Wait((self._clock.now() - ticket.since).total_seconds(), None)
                    await changed.wait()
                    changed.clear()
                    match_id = await self.current_match(tab)
            finally:
                if self._tickets.pop(tab, None):
                    self._dropped[tab.account_id] = ticket.since, self._clock.now()
        yield Wait(0, match_id)

    async def leave(self, tab: Tab) -> str | None:
        """None if it has left; if an opponent was found first, the id of that match."""
        async with self._pairing:
            self._tickets.pop(tab, None)
        return await self.current_match(tab)

    async def remove(self, account_id: str) -> None:
        async with self._pairing:
            self._drop({account_id})

    async def current_match(self, tab: Tab) -> str | None:
        return await self._database.read(lambda db: playing.match_of(db, tab.people))

    async def _pair(self) -> None:
        async with self._pairing:
            while pair := self._next_pair():
                one, two = pair
                match = new_series(one.plan, (one.player, two.player), self._rng, rated=True)
                try:
                    self._drop((await self._ledger.add(match)).people)
                    await self._calls.withdraw(one.tab.people | two.tab.people)
                except playing.AlreadyPlaying as busy:
                    self._drop({busy.person_id})

    def _next_pair(self) -> tuple[_Ticket, _Ticket] | None:
        waiting = sorted(self._tickets.values(), key=lambda ticket: ticket.since)
        return next((pair for pair in combinations(waiting, 2) if pair[0].suits(pair[1])), None)

    def _drop(self, accounts: Set[str | None]) -> None:
        for tab in [tab for tab in self._tickets if tab.account_id in accounts]:
            del self._tickets[tab]

    def _waiting_since(self, tab: Tab) -> datetime:
        now = self._clock.now()
        self._dropped = {
            who: times for who, times in self._dropped.items() if now - times[1] < LINGER
        }
        return self._dropped.pop(tab.account_id, (now, now))[0]
