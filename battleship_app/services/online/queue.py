"""Matchmaking between strangers.

A place in a queue is a ticket in the database, valid while its holder has the queue's page open.
Any worker may pair two. Their tickets are deleted in the transaction that creates their match, so
only one worker succeeds.
"""

import asyncio
from collections.abc import AsyncGenerator
from dataclasses import dataclass
from datetime import datetime
from itertools import combinations
from random import Random

from sqlalchemy import Connection

from battleship_app.errors import Refusal
from battleship_app.games.catalogue import RULEBOOKS
from battleship_app.games.records import Player
from battleship_app.services.caller import Caller
from battleship_app.services.online.pending_games import PendingGames
from battleship_app.services.play.match_store import MatchStore
from battleship_app.services.play.new_match import Plan, new_series
from battleship_app.services.runtime.bus import Bus
from battleship_app.services.runtime.clock import Clock
from battleship_app.services.runtime.presence import Presence, topic
from battleship_app.services.runtime.rate_limit import Limits
from battleship_app.storage import friends, playing
from battleship_app.storage import queue as stored
from battleship_app.storage.database import Database
from battleship_app.storage.queue import Ticket
from battleship_app.storage.tables.matches import TicketRow


@dataclass(frozen=True)
class Wait:
    seconds: float
    match_id: str | None


class _TicketGone(Exception):
    """A ticket's holder has left, or another worker has paired them."""


class Queue:
    def __init__(
        self,
        database: Database,
        match_store: MatchStore,
        bus: Bus,
        presence: Presence,
        pending_games: PendingGames,
        limits: Limits,
        clock: Clock,
        rng: Random,
    ) -> None:
        self._database = database
        self._match_store = match_store
        self._bus = bus
        self._presence = presence
        self._pending_games = pending_games
        self._limits = limits
        self._clock = clock
        self._rng = rng
        self._joined: dict[Caller, str] = {}
        self._pairing = asyncio.Lock()

    async def wait(self, tab: Caller, plan: Plan) -> AsyncGenerator[Wait, None]:
        """Queue for the plan's rule set. Yields at once, and again when there is a match."""
        if not tab.account_id:
            raise Refusal("Log in to play online.")
        await self._limits.new_games.spend(tab.account_id)
        options = RULEBOOKS[plan.kind].rated_options(plan.options)
        plan = Plan(plan.kind, options, by_hand=plan.by_hand, clock=True)
        with self._bus.subscribe(*tab.people, topic(_queue(plan))) as watch:
            try:
                if not (match_id := await self.current_match(tab)):
                    since = await self._join(tab, plan)
                    if not (match_id := await self._find_opponent(tab, plan)):
                        yield Wait((self._clock.now() - since).total_seconds(), None)
                while not match_id:
                    await watch.change()
                    match_id = await self._find_opponent(tab, plan)
            finally:
                self._leave_room(tab)
        yield Wait(0, match_id)

    async def leave(self, tab: Caller) -> str | None:
        """Leaves the queue. Returns the match's id if an opponent was found first."""
        async with self._pairing:
            queue = self._leave_room(tab)
            if queue and tab.account_id not in self._presence.people(queue):
                await self._database.write(lambda db: stored.take(db, {tab.account_id}, queue))
        return await self.current_match(tab)

    async def remove(self, account_id: str) -> None:
        await self._database.write(lambda db: stored.take(db, {account_id}))

    async def current_match(self, tab: Caller) -> str | None:
        return await self._database.read(lambda db: playing.match_of(db, tab.people))

    async def _join(self, tab: Caller, plan: Plan) -> datetime:
        """Returns when the account began to wait. A refresh keeps its place."""
        ticket = TicketRow(
            account_id=tab.account_id,
            queue=_queue(plan),
            guest_id=tab.person_id,
            by_hand=plan.by_hand,
            since=self._clock.now(),
        )
        back = self._presence.seen_lately(ticket.queue, tab.account_id)
        since = await self._database.write(lambda db: stored.issue(db, ticket, keep_place=back))
        self._joined[tab] = ticket.queue
        self._presence.enter(ticket.queue, tab, tab.account_id)
        return since

    def _leave_room(self, tab: Caller) -> str | None:
        if queue := self._joined.pop(tab, None):
            self._presence.leave(queue, tab)
        return queue

    async def _find_opponent(self, tab: Caller, plan: Plan) -> str | None:
        await asyncio.shield(self._pair_all(plan))
        return await self.current_match(tab)

    async def _pair_all(self, plan: Plan) -> None:
        async with self._pairing:
            while pair := await self._next_pair(_queue(plan)):
                try:
                    await self._begin(plan, *pair)
                except _TicketGone:
                    continue
                except playing.AlreadyPlaying as busy:
                    await self.remove(busy.person_id or "")

    async def _next_pair(self, queue: str) -> tuple[Ticket, Ticket] | None:
        if len(present := self._presence.people(queue)) < 2:
            return None
        waiting, apart = await self._database.read(
            lambda db: (stored.held_by(db, queue, present), friends.blocks_among(db, present))
        )
        for one, other in combinations(waiting, 2):
            if one.guest_id != other.guest_id and {one.account_id, other.account_id} not in apart:
                return one, other
        return None

    async def _begin(self, plan: Plan, *pair: Ticket) -> None:
        one, two = (
            Player(each.account_id, name=each.username, by_hand=each.by_hand) for each in pair
        )
        match = new_series(plan, (one, two), self._rng, rated=True)

        def take_tickets(connection: Connection) -> None:
            if stored.take(connection, match.people, _queue(plan)) < 2:
                raise _TicketGone
            stored.take(connection, match.people)

        await self._match_store.add(match, take_tickets)
        await self._pending_games.withdraw(match.people | {each.guest_id for each in pair})


def _queue(plan: Plan) -> str:
    return f"queue {plan.kind} {RULEBOOKS[plan.kind].ladder(plan.options)}"
