"""What online play adds to renaming, banning, deleting and reporting an account."""

from contextlib import suppress

from sqlalchemy import Connection

from battleship_app.accounts import account_queries
from battleship_app.accounts.reports.reports import LINES_EACH_SIDE, Line, Subject
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.runtime import Runtime, Service
from battleship_app.games.forfeits import concede
from battleship_app.games.match import Match, Mode, WrongPhase
from battleship_app.games.protocol import Seat
from battleship_app.online import chat_queries
from battleship_app.online.invites import invite_queries
from battleship_app.online.own_pace_games import OwnPaceGames
from battleship_app.online.pending_games import PendingGames
from battleship_app.online.queue.queue import Queue
from battleship_app.play.match import match_queries, playing
from battleship_app.play.match.match_store import MatchStore


class OnlineAccountSteps(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._queue = runtime.service(Queue)
        self._match_store = runtime.service(MatchStore)
        self._own_pace_games = runtime.service(OwnPaceGames)
        self._pending_games = runtime.service(PendingGames)

    def rename_invites(self, connection: Connection, account_id: str) -> list[str]:
        """Keeps the name on the account's invites the same as its username."""
        if account := account_queries.find(connection, person_id=account_id):
            return invite_queries.rename_host(connection, account_id, account.username)
        return []

    def forget(self, connection: Connection, account_id: str) -> list[str]:
        invite_queries.forget(connection, account_id)
        wrote_in = chat_queries.forget(connection, account_id)
        return [*map(topics.chat, wrote_in | match_queries.series_of(connection, account_id))]

    async def leave_play(self, account_id: str) -> None:
        """Leaves the queue, gives up every game, and withdraws all invites and offers."""

        def resign(match: Match) -> Match:
            return concede(match, match.seat_of(account_id))

        await self._queue.remove(account_id)
        await self._pending_games.withdraw({account_id}, only_live=False)
        await self._own_pace_games.resign_all(account_id)
        await self._pending_games.abort_unseated(account_id)
        if match_id := await self._database.read(lambda db: playing.match_of(db, {account_id})):
            with suppress(
                WrongPhase, match_queries.DamagedGame
            ):  # it has just ended, or is damaged
                await self._match_store.change_as_server(match_id, resign)

    async def reported_host(self, _tab: Caller, code: str, _: int | None) -> Subject | None:
        invite = await self._database.read(
            lambda db: invite_queries.find(db, code, self._clock.now())
        )
        return Subject(invite.person_id, invite.host_name) if invite else None

    async def reported_opponent(
        self, tab: Caller, match_id: str, message_id: int | None
    ) -> Subject | None:
        """Quotes the chat around their message, or its last lines if their name is reported."""
        match = await self._match_store.latest(tab, match_id)
        if match.mode is not Mode.ONLINE:
            return None
        mine = match.seat_of(tab.person_in(match))
        theirs, series_id = mine.other, match.series_id

        def read(connection: Connection) -> list[chat_queries.Message]:
            if message_id is None:
                return chat_queries.latest(connection, series_id, mine, 2 * LINES_EACH_SIDE)
            return chat_queries.around(connection, series_id, mine, message_id, LINES_EACH_SIDE)

        said = await self._database.read(read)
        their_ids = {each.id for each in said if each.seat == theirs}
        if message_id is not None and message_id not in their_ids:
            return None
        names = {int(seat): match.player(seat).name_at(seat) for seat in Seat}
        lines = tuple(Line(names[each.seat], each.text, each.id == message_id) for each in said)
        return Subject(match.player(theirs).person_id or "", names[theirs], lines)


def name_topics(connection: Connection, person_id: str) -> list[str]:
    """The topics of the chats and the lobbies that show the name on the person's seats."""
    return [
        *map(topics.chat, match_queries.series_of(connection, person_id)),
        *map(topics.pending_games, match_queries.current_opponents(connection, person_id)),
    ]
