"""What waits for a player online: games, rematch offers and open invites."""

from collections.abc import AsyncGenerator, Sequence, Set
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from battleship_app.accounts import account_queries, block_queries
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.database.database import StorageFault
from battleship_app.core.runtime import Runtime, Service
from battleship_app.errors import Refusal
from battleship_app.games.match import Match, Mode
from battleship_app.games.protocol import Seat
from battleship_app.online import own_pace_queries, unseated_queries
from battleship_app.online import pending_queries as stored
from battleship_app.online.invites import invite_queries
from battleship_app.online.notices import subscription_queries
from battleship_app.online.own_pace_games import OwnPaceGames
from battleship_app.online.queue import ticket_queries
from battleship_app.online.tables import InviteRow
from battleship_app.online.unseated_queries import UnseatedGame
from battleship_app.play.match.new_match import Plan
from battleship_app.social import request_queries


@dataclass(frozen=True)
class Pending:
    matches: list[stored.PendingMatch]
    invites: list[InviteRow]
    unseated: Sequence[UnseatedGame]
    due: list[str]
    """The ids of the games with no clock that wait for the player, the longest wait first."""
    notified_of: subscription_queries.Coverage
    with_opponent_there: Set[str] = frozenset()
    """The ids of the waiting games at which the opponent is now."""


class PendingGames(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._own_pace_games = runtime.service(OwnPaceGames)

    async def watch(self, tab: Caller) -> AsyncGenerator[Pending, None]:
        """Every page runs this, and its person counts as online for as long as it does."""

        def read(connection: Connection) -> Pending:
            now = self._clock.now()
            return Pending(
                stored.pending_matches(connection, tab.people),
                invite_queries.open_of(connection, tab.people, now),
                unseated_queries.of(connection, tab.people, now),
                own_pace_queries.due(connection, tab.people),
                subscription_queries.coverage(connection, tab),
            )

        with ExitStack() as held:
            watch = held.enter_context(self._bus.subscribe(*map(topics.pending_games, tab.people)))
            for person in tab.people:
                held.enter_context(
                    self._presence.visiting(topics.online_room(person), tab.online_id)
                )
            while True:
                pending = await self._database.read(read)
                yield replace(pending, with_opponent_there=self._with_opponent_there(pending))
                first_lapse = min((game.waits_until for game in pending.unseated), default=None)
                await watch.change_by(first_lapse, self._clock)

    async def require_room(self, tab: Caller, plan: Plan) -> None:
        """Refuses a caller who could not begin this online game now."""
        await (self.require_free(tab) if plan.clock else self._own_pace_games.require_room(tab))

    async def require_free(self, tab: Caller, but_for: str = "") -> None:
        """Refuses a caller who is in a live match, unless it is of the series `but_for`."""
        series_id = await self._database.read(lambda db: stored.series_played(db, tab.people))
        if series_id not in (None, but_for):
            raise Refusal("You are in an online game with a clock. Finish it first.")

    async def check_rematch(self, tab: Caller, finished: Match) -> None:
        """Refuses a rematch of an online game that these two cannot play now."""

        def blocked_or_banned(connection: Connection) -> bool:
            players = (account_queries.find(connection, person_id=each) for each in finished.people)
            is_banned = any(account and account.banned for account in players)
            return is_banned or bool(block_queries.blocks_among(connection, finished.people))

        if finished.mode is not Mode.ONLINE:
            return
        if finished.player(finished.seat_of(tab.person_in(finished)).other).deleted:
            raise Refusal("Your opponent has deleted their account.")
        if await self._database.read(blocked_or_banned):
            raise Refusal("You cannot offer this player a rematch.")
        if finished.is_live:
            await self.require_free(tab, but_for=finished.series_id)
        else:
            await self._own_pace_games.require_room(tab)

    async def withdraw(
        self, people: Set[str], *, only_live: bool = True, leaves_queues: bool = False
    ) -> None:
        """Withdraws these people's invites, challenges and rematch offers."""

        def withdraw_all(connection: Connection) -> tuple[list[str], list[str]]:
            now = self._clock.now()
            offers = stored.close_offers(connection, people, only_live=only_live)
            codes = invite_queries.withdraw_all(connection, people, only_live=only_live)
            told = request_queries.withdraw_challenges(connection, people, now, only_live=only_live)
            changed = [*offers, *codes, *map(topics.social, told)]
            if leaves_queues and ticket_queries.take(connection, people):
                changed.append(topics.QUEUES)
            return changed, stored.people_in(connection, offers)

        # If this fails, a game that one of them leads to waits until its sender is free.
        with suppress(StorageFault):
            if only_live and not await self._database.read(
                lambda db: stored.has_any_live(db, people)
            ):
                return
            withdrawn, others = await self._database.write(withdraw_all)
            self._bus.publish(*withdrawn)
            self.changed_for(*people, *others)

    async def close_offers_between(self, me: str, other: str) -> None:
        # If this fails, whoever accepts one is refused.
        with suppress(StorageFault):
            closed = await self._database.write(lambda db: stored.close_offers(db, {me}, other))
            self._bus.publish(*closed)
            self.changed_for(me, other)

    async def abort_unseated(self, *people: str) -> None:
        """Aborts the waiting games that all these people are in."""

        def abort(connection: Connection) -> tuple[list[str], list[str]]:
            aborted = unseated_queries.abort(connection, *people)
            return aborted, stored.people_in(connection, aborted)

        aborted, players = await self._database.write(abort)
        self._bus.publish(*aborted)
        self.changed_for(*players)

    def changed_for(self, *people: str) -> None:
        self._bus.publish(*map(topics.pending_games, people))

    def note_change(self, match: Match) -> None:
        """Publishes when an online match starts, and any change after its end, but no move."""
        if match.mode is Mode.ONLINE and (match.version == 0 or match.ending):
            self.changed_for(*match.people)

    def note_turn(self, before: Match | None, match: Match, _: Caller | None) -> None:
        """Publishes when a match with no clock comes to wait for someone else."""
        if before and match.at_own_pace and not match.ending:
            self.changed_for(
                *(
                    match.player(seat).person_id or ""
                    for seat in Seat
                    if match.is_due(seat) != before.is_due(seat)
                )
            )

    def _with_opponent_there(self, pending: Pending) -> frozenset[str]:
        return frozenset(
            game.match_id
            for game in pending.unseated
            if game.opponent_id in self._presence.people(topics.attendance_room(game.match_id))
        )
