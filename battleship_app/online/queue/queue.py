"""Matchmaking between strangers.

A place in a queue is a ticket in the database, valid while its holder has the queue's page open.
One that is kept is valid on any page. Only players who are looking at a queue's page are paired.
The others are called to it.

Any worker may pair two. Their tickets are used up in the transaction that creates their match, so
only one worker succeeds.
"""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import combinations
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.accounts import block_queries
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.presence import topic
from battleship_app.core.runtime import Runtime, Service
from battleship_app.errors import Refusal
from battleship_app.games.catalogue import RULEBOOKS
from battleship_app.games.match import Match
from battleship_app.games.records import Player
from battleship_app.online import unseated_queries
from battleship_app.online.queue import ticket_queries as stored
from battleship_app.online.queue.places import PLACE_KEPT, is_there, queue_of
from battleship_app.online.queue.ticket_queries import Ticket
from battleship_app.online.seating import Seating
from battleship_app.online.tables import TicketRow
from battleship_app.play.match.match_watch import MatchWatch
from battleship_app.play.match.new_match import Plan


@dataclass(frozen=True)
class Wait:
    seconds: float
    match_id: str | None


class _Visit(NamedTuple):
    queue: str
    known: set[str]
    """The matches that already waited for the caller when they joined."""


class NoPlace(Refusal):
    def __init__(self) -> None:
        super().__init__("You have no place in a queue.")


class _TicketGone(Exception):
    """A ticket's holder has left, or another worker has paired them."""


class Queue(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._match_watch = runtime.service(MatchWatch)
        self._seating = runtime.service(Seating)
        self._joined: dict[Caller, _Visit] = {}
        self._pairing = asyncio.Lock()

    async def wait(self, tab: Caller, plan: Plan) -> AsyncGenerator[Wait, None]:
        """Queue for the plan's rule set. Yields at once, and again when there is a match."""
        if not tab.account_id:
            raise Refusal("Log in to play online.")
        self._limits.new_games.spend(tab.account_id)
        options = RULEBOOKS[plan.kind].rated_options(plan.options)
        plan = Plan(plan.kind, options, by_hand=plan.by_hand, clock=True)
        rooms = _queue_of(plan), topics.READY_IN_QUEUES
        with self._bus.subscribe(*tab.people, *map(topic, rooms), topics.QUEUES) as watch:
            try:
                if not (match_id := await self._match_watch.current_match(tab)):
                    since = await self._join(tab, plan)
                    if not (match_id := await self._find_opponent(tab, plan)):
                        yield Wait((self._clock.now() - since).total_seconds(), None)
                while not match_id:
                    await watch.change()
                    match_id = await self._find_opponent(tab, plan)
            finally:
                self._leave_room(tab)
        yield Wait(0, match_id)

    async def leave(self, tab: Caller, *, keep_place: bool = False) -> str | None:
        """Leaves the queue's page. Returns the match's id if an opponent was found first."""
        async with self._pairing:
            if visit := self._joined.get(tab):
                if keep_place:
                    place = tab.account_id, visit.queue, self._clock.now() + PLACE_KEPT
                    await self._database.write(lambda db: stored.keep(db, *place))
                self._leave_room(tab)
                if not (keep_place or tab.account_id in self._presence.people(visit.queue)):
                    await self._database.write(
                        lambda db: stored.take(db, {tab.account_id}, visit.queue)
                    )
                self._bus.publish(topics.QUEUES, topics.pending_games(tab.account_id))
        return await self._match_found(tab, visit)

    def set_there(self, tab: Caller, there: bool) -> None:
        """A queue's page says so when it goes to the background, and when it comes back."""
        if there and tab in self._joined:
            self._presence.enter(topics.READY_IN_QUEUES, tab, tab.account_id)
        else:
            self._presence.leave(topics.READY_IN_QUEUES, tab)

    async def decline_calls(self, tab: Caller) -> None:
        """The place is kept, for whoever comes next."""
        now = self._clock.now()
        if not await self._database.write(lambda db: stored.decline(db, tab.member, now)):
            raise NoPlace
        self._bus.publish(topics.QUEUES)

    async def dismiss_expired(self, tab: Caller) -> None:
        now = self._clock.now()
        if not await self._database.write(lambda db: stored.take_expired(db, tab.member, now)):
            raise NoPlace
        self._bus.publish(topics.pending_games(tab.member))

    async def remove(self, account_id: str) -> None:
        """From every queue."""
        await self._database.write(lambda db: stored.take(db, {account_id}))
        self._bus.publish(topics.QUEUES, topics.pending_games(account_id))

    async def _join(self, tab: Caller, plan: Plan) -> datetime:
        """Returns when the account began to wait. A refresh keeps its place."""
        ticket = TicketRow(
            account_id=tab.account_id,
            queue=_queue_of(plan),
            guest_id=tab.person_id,
            by_hand=plan.by_hand,
            since=self._clock.now(),
        )
        back = self._presence.seen_lately(ticket.queue, tab.account_id)
        known = set(await self._unseated_games(tab))
        since = await self._database.write(lambda db: stored.issue(db, ticket, keep_place=back))
        self._joined[tab] = _Visit(ticket.queue, known)
        for room in (ticket.queue, topics.QUEUES, topics.READY_IN_QUEUES):
            self._presence.enter(room, tab, tab.account_id)
        self._bus.publish(topics.QUEUES, topics.pending_games(tab.account_id))
        return since

    def _leave_room(self, tab: Caller) -> None:
        if visit := self._joined.pop(tab, None):
            for room in (visit.queue, topics.QUEUES, topics.READY_IN_QUEUES):
                self._presence.leave(room, tab)
            self._bus.publish(topics.QUEUES)

    async def _find_opponent(self, tab: Caller, plan: Plan) -> str | None:
        visit = self._joined.get(tab)
        await asyncio.shield(self._pair_all(tab, plan))
        return await self._match_found(tab, visit)

    async def _match_found(self, tab: Caller, visit: _Visit | None) -> str | None:
        # In this order, a match that begins between the two reads is not missed.
        unseated = await self._unseated_games(tab) if visit else []
        new = (each for each in unseated if visit and each not in visit.known)
        return await self._match_watch.current_match(tab) or next(new, None)

    async def _unseated_games(self, tab: Caller) -> list[str]:
        now = self._clock.now()
        games = await self._database.read(lambda db: unseated_queries.of(db, tab.people, now))
        return [each.match_id for each in games]

    async def _pair_all(self, tab: Caller, plan: Plan) -> None:
        async with self._pairing:
            while pair := await self._next_pair(_queue_of(plan)):
                with suppress(_TicketGone):
                    await self._create_match(tab, plan, *pair)

    async def _next_pair(self, queue: str) -> tuple[Ticket, Ticket] | None:
        ready = self._presence.people(topics.READY_IN_QUEUES)
        now = self._clock.now()
        places = await self._database.read(lambda db: stored.places(db, ready, now))
        present = {
            place.player.account_id
            for place in places
            if place.queue == queue and is_there(place, self._presence, now)
        }
        if len(present) < 2:
            return None
        tickets, apart = await self._database.read(
            lambda db: (stored.held_by(db, queue, present), block_queries.blocks_among(db, present))
        )
        for one, other in combinations(tickets, 2):
            if one.guest_id != other.guest_id and {one.account_id, other.account_id} not in apart:
                return one, other
        return None

    async def _create_match(self, tab: Caller, plan: Plan, *pair: Ticket) -> None:
        one, two = (
            Player(each.account_id, name=each.username, by_hand=each.by_hand) for each in pair
        )

        def take_tickets(connection: Connection, match: Match) -> None:
            if not stored.use(connection, match.people, _queue_of(plan), match.id):
                raise _TicketGone

        await self._seating.create_match(
            tab, plan, (one, two), rated=True, claim=take_tickets, action=None
        )
        self._bus.publish(topics.QUEUES)


def _queue_of(plan: Plan) -> str:
    return queue_of(plan.kind, plan.options)
