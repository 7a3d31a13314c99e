"""What a signed-in player can do to their own account."""

from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import Connection

from battleship_app.games.forfeits import concede
from battleship_app.games.match import Match, WrongPhase
from battleship_app.games.records import Rating
from battleship_app.name_keys import look_alike
from battleship_app.services.accounts.accounts import Accounts, taken
from battleship_app.services.accounts.credentials import (
    BadForm,
    checked_email,
    checked_username,
)
from battleship_app.services.accounts.sessions import Sessions
from battleship_app.services.caller import Caller, SignedOut
from battleship_app.services.online.pending_games import PendingGames
from battleship_app.services.online.queue import Queue
from battleship_app.services.play.match_store import MatchStore
from battleship_app.services.public_names import PublicNames
from battleship_app.services.runtime import topics
from battleship_app.services.runtime.runtime import Runtime, Service
from battleship_app.storage import (
    accounts,
    contests,
    friends,
    game_chat,
    invites,
    matches,
    ratings,
    results,
)
from battleship_app.storage.tables.people import AccountRow


@dataclass(frozen=True)
class Profile:
    email: str
    ratings: dict[str, tuple[Rating, int]]


class Profiles(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._sessions = runtime.service(Sessions)
        self._accounts = runtime.service(Accounts)
        self._queue = runtime.service(Queue)
        self._match_store = runtime.service(MatchStore)
        self._pending_games = runtime.service(PendingGames)
        self._names = runtime.service(PublicNames)

    async def view(self, tab: Caller) -> Profile:
        def read(connection: Connection) -> Profile:
            if account := accounts.find(connection, person_id=tab.account_id):
                return Profile(account.email, ratings.of(connection, account.person_id))
            raise SignedOut

        return await self._database.read(read)

    async def change_username(self, session_id: str, username: str) -> None:
        account = await self._sessions.signed_in(session_id)
        await self._names.require_may_type(account.person_id)
        columns = checked_username(username)
        if account.removed_name and look_alike(account.removed_name, columns["username"]):
            raise BadForm(username="The host has removed that name. Choose another.")
        await self.change(account, columns)

    async def change_email(self, session_id: str, email: str, password: str, address: str) -> None:
        account = await self._confirmed(session_id, password, address)
        await self.change(account, checked_email(email))

    async def change_password(self, session_id: str, new: str, password: str, address: str) -> str:
        """Ends all sessions, and returns the token of a new one."""
        account = await self._confirmed(session_id, password, address)
        return await self._accounts.set_password(lambda db: _unchanged(db, account), new, address)

    async def delete(self, session_id: str, password: str, address: str) -> None:
        """Deletes the account. Opponents keep their games, in which its seat is marked deleted."""
        account = await self._confirmed(session_id, password, address)
        me = account.person_id

        def erase(connection: Connection) -> list[str]:
            contacts = friends.contacts_of(connection, _unchanged(connection, account).person_id)
            accounts.remove(connection, me)
            game_chat.forget(connection, me)
            invites.forget(connection, me)
            results.forget(connection, person_id=me)
            left = contests.forget(connection, me)
            changed = matches.mark_deleted(connection, me)
            told = *map(topics.contest_table, left), *map(topics.contest_news, left)
            return [*changed, *map(topics.social, contacts), *told]

        await self.leave_online_play(me)
        self._bus.publish(*await self._database.write(erase))
        self._sessions.announce_change(me)

    async def leave_online_play(self, account_id: str) -> None:
        """Leave the queue, give up every game, and withdraw all invites and offers."""
        tab = Caller(account_id, "leaving")

        def resign(match: Match) -> Match:
            return concede(match, match.seat_of(account_id))

        await self._queue.remove(account_id)
        await self._pending_games.withdraw({account_id})
        await self._pending_games.abort_unseated(account_id)
        if match_id := await self._queue.current_match(tab):
            with suppress(WrongPhase, matches.DamagedGame):  # it has just ended, or is damaged
                await self._match_store.change(tab, match_id, resign)

    async def change(self, account: AccountRow, columns: dict[str, str]) -> None:
        def save(connection: Connection) -> set[str]:
            account_id = _unchanged(connection, account).person_id
            if errors := taken(connection, columns, by_other_than=account_id):
                raise BadForm(**errors)
            accounts.change(connection, account_id, **columns)
            if "username" in columns:
                invites.rename_host(connection, account_id, columns["username"])
            if "email" in columns:  # links sent to the old address must stop working
                accounts.clear(connection, account_id, accounts.RESET_LINK, accounts.RESET_MAIL)
            return friends.contacts_of(connection, account_id)

        self._bus.publish(*map(topics.social, await self._database.write(save)))
        self._sessions.announce_change(account.person_id)

    async def _confirmed(self, session_id: str, password: str, address: str) -> AccountRow:
        account = await self._sessions.signed_in(session_id)
        if not password:
            raise BadForm(password="Enter your current password.")
        if not await self._accounts.knows_password(account, password, address, session_id):
            raise BadForm(password="That is not your current password.")
        return account


def _unchanged(connection: Connection, account: AccountRow) -> AccountRow:
    """Raises SignedOut if it was deleted, or its password changed, since it was read."""
    unchanged = {"person_id": account.person_id, "password_hash": account.password_hash}
    if accounts.find(connection, **unchanged) is None:
        raise SignedOut
    return account
