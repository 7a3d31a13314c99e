"""Creates each online match, and begins a live one once both its players are there at once."""

from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.core import topics
from battleship_app.core.bus import Watch
from battleship_app.core.caller import Action, Caller
from battleship_app.core.presence import topic
from battleship_app.core.runtime import Runtime, Service
from battleship_app.games.forfeits import concede
from battleship_app.games.match import Match, WrongPhase
from battleship_app.games.protocol import Seat
from battleship_app.games.records import EndReason, Player
from battleship_app.online.pending_games import PendingGames
from battleship_app.online.queue import ticket_queries
from battleship_app.online.queue.places import PLACE_KEPT, queue_of
from battleship_app.online.queue.ticket_queries import OwnPlace
from battleship_app.play.match import playing
from battleship_app.play.match.match_store import MatchStore
from battleship_app.play.match.new_match import Plan, SetUps, new_series


class Attendance(NamedTuple):
    opponent_is_online: bool
    opponent_is_playing: bool
    is_playing: bool
    """Whether the viewer is in another online game."""
    seconds_left: float
    is_called: bool
    """Whether the opponent is there, and the viewer's tab has said that it is not in view."""


class BackToQueue(NamedTuple):
    """The opponent whom the queue had found has cancelled."""

    place: OwnPlace


@dataclass
class _Visit:
    match_id: str
    watch: Watch
    is_there: bool | None = None


class Seating(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._match_store = runtime.service(MatchStore)
        self._pending_games = runtime.service(PendingGames)
        self._set_ups = runtime.service(SetUps)
        self._visits: dict[Caller, _Visit] = {}

    async def create_match(
        self,
        tab: Caller,
        plan: Plan,
        players: tuple[Player, Player],
        *,
        rated: bool,
        claim: Callable[[Connection, Match], None],
        action: Action | None,
    ) -> Match:
        """Saves a match. A live one waits for its players, and the first of them moves first.

        One with no clock begins now, with the second player, who has accepted it and so is there.

        `claim` uses up the invite, the challenge or the tickets in the same transaction. It raises
        if they are gone, so that they lead to one match at most.
        """
        match = new_series(plan, players, rated=rated)
        if match.at_own_pace:
            match = match._replace(first=Seat.TWO)
        match = await self._set_ups.fill(tab, match)
        return await self._match_store.add(match, lambda db: claim(db, match), action)

    async def watch(
        self, tab: Caller, match_id: str
    ) -> AsyncGenerator[Attendance | BackToQueue, None]:
        """Ends when the match no longer waits. The tab is not there until `set_there` says so."""
        match = await self._match_store.recent(tab, match_id)
        if not match.is_unseated:
            return
        (opponent,) = match.people - {tab.person_in(match)}
        had_place = await self._own_place(tab, match, set_aside_for=match_id)
        room = topics.attendance_room(match_id)
        online_room = topics.online_room(opponent)
        others_games = map(topics.pending_games, match.people | tab.people)
        with self._bus.subscribe(match_id, topic(room), topic(online_room), *others_games) as watch:
            self._visits[tab] = visit = _Visit(match_id, watch)
            began_here = False
            try:
                while (match := await self._unless_lapsed(tab, match_id)).is_unseated:
                    assert match.waits_until
                    mine, theirs = await self._database.read(
                        lambda db: (
                            playing.match_of(db, tab.people),
                            playing.match_of(db, {opponent}),
                        )
                    )
                    self._attend(tab, match, bool(visit.is_there and not mine))
                    if match.people <= self._presence.people(room):
                        began_here = await self._begin(tab, match)
                    elif mine != match_id:
                        left = (match.waits_until - self._clock.now()).total_seconds()
                        is_online = bool(self._presence.people(online_room))
                        called = visit.is_there is False and opponent in self._presence.people(room)
                        yield Attendance(is_online, bool(theirs), bool(mine), left, called)
                    await watch.change_by(match.waits_until, self._clock)
            finally:
                if self._visits.get(tab) is visit:
                    del self._visits[tab]
                self._attend(tab, match, False)
        if had_place and match.ending and match.waits_until and await self._own_place(tab, match):
            yield BackToQueue(had_place)
        # The opponent's tab began it, and could not know this browser's other id: the guest's,
        # which may have sent an invite before the log-in.
        other_ids = tab.people - match.people
        if other_ids and visit.is_there and not (began_here or match.ending):
            await self._pending_games.withdraw(other_ids, leaves_queues=True)

    def set_there(self, tab: Caller, match_id: str, is_there: bool) -> None:
        """A page says so once it shows the match, and takes it back in the background.

        It may come just after the match has begun, and then changes nothing.
        """
        if (visit := self._visits.get(tab)) and visit.match_id == match_id:
            visit.is_there = is_there
            visit.watch.wake()

    async def cancel(self, tab: Caller, match_id: str) -> None:
        """If the queue made the match, the opponent gets their place back."""

        def abort(match: Match) -> Match:
            if not match.is_unseated:
                raise WrongPhase("That game is not waiting any more.")
            return concede(match, match.seat_of(tab.person_in(match)))

        def give_back(connection: Connection) -> None:
            ticket_queries.give_back(connection, match_id, self._clock.now() + PLACE_KEPT)

        # Drop the caller's ticket first, or their own page would go back to the queue.
        await self._database.write(lambda db: ticket_queries.drop(db, tab.account_id, match_id))
        match = await self._match_store.change(tab, match_id, abort)
        (opponent,) = match.people - {tab.person_in(match)}
        await self._database.write(give_back)
        self._bus.publish(topics.QUEUES, topics.pending_games(opponent))

    async def _own_place(
        self, tab: Caller, match: Match, set_aside_for: str = ""
    ) -> OwnPlace | None:
        """The caller's ticket in the queue for this match's rules."""
        if not match.rated:
            return None
        queue = queue_of(match.kind, match.options)
        return await self._database.read(
            lambda db: ticket_queries.find(db, tab.account_id, queue, set_aside_for)
        )

    async def _unless_lapsed(self, tab: Caller, match_id: str) -> Match:
        def lapse(match: Match) -> Match:
            is_due = match.waits_until and match.waits_until <= self._clock.now()
            return match.finish(None, EndReason.LAPSED) if match.is_unseated and is_due else match

        return await self._match_store.change(tab, match_id, lapse)

    def _attend(self, tab: Caller, match: Match, is_there: bool) -> None:
        room = topics.attendance_room(match.id)
        me = tab.person_in(match)
        before = self._presence.people(room)
        if is_there:
            self._presence.enter(room, tab, me)
        else:
            self._presence.leave(room, tab)
        if match.is_unseated and self._presence.people(room) != before:
            self._pending_games.changed_for(*match.people - {me})

    async def _begin(self, tab: Caller, match: Match) -> bool:
        """False if the other tab was first, or a player has just begun another game."""
        with suppress(playing.AlreadyPlaying):  # that other game's start wakes both watchers
            if await self._match_store.seat_players(match):
                self._pending_games.changed_for(*match.people)
                await self._pending_games.withdraw(match.people | tab.people, leaves_queues=True)
                return True
        return False
