"""What a signed-in player can do to their own account."""

from collections.abc import Awaitable, Callable, Iterable

from sqlalchemy import Connection

from battleship_app.accounts import account_queries
from battleship_app.accounts.accounts import Accounts, taken
from battleship_app.accounts.credentials import BadForm, checked_email, checked_username
from battleship_app.accounts.public_names import PublicNames
from battleship_app.accounts.sessions import Sessions
from battleship_app.accounts.tables import AccountRow
from battleship_app.core import topics
from battleship_app.core.caller import Caller, SignedOut
from battleship_app.core.database import actions
from battleship_app.core.runtime import Runtime, Service
from battleship_app.errors import Refusal

AccountStep = Callable[[Connection, str], Iterable[str]]
"""Another feature's part of a transaction. Takes the account's id; returns topics to publish."""


class Profiles(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._sessions = runtime.service(Sessions)
        self._accounts = runtime.service(Accounts)
        self._names = runtime.service(PublicNames)
        self.on_change: list[AccountStep] = []
        """Run in the transaction that has changed an account's name, email or avatar."""
        self.before_delete: list[Callable[[str], Awaitable[None]]] = []
        """Awaited with the account's id, before the transaction that deletes it."""
        self.on_delete: list[AccountStep] = []
        """Run in the transaction that deletes an account, while its row is still there."""

    async def email(self, tab: Caller) -> str:
        """Raises SignedOut."""
        account = await self._database.read(
            lambda db: account_queries.find(db, person_id=tab.account_id)
        )
        if account is None:
            raise SignedOut
        return account.email

    async def change_username(self, session_id: str, username: str) -> None:
        account = await self._sessions.signed_in(session_id)
        await self._names.require_may_type(account.person_id)
        await self._change(account, checked_username(username))

    async def mark_rename_seen(self, tab: Caller) -> None:
        def save(connection: Connection) -> list[str]:
            actions.claim(connection, tab.action)
            if not account_queries.has_unseen_rename(connection, tab.member):
                raise Refusal("There is no news about your username.")
            account_queries.change(connection, tab.member, rename_is_unseen=False)
            return [topics.social(tab.member)]

        self._bus.publish(*await self._database.write(save))

    async def change_email(self, session_id: str, email: str, password: str, address: str) -> None:
        account = await self._confirmed(session_id, password, address)
        await self._change(account, checked_email(email))

    async def change_password(self, session_id: str, new: str, password: str, address: str) -> str:
        """Ends all sessions, and returns the token of a new one."""
        account = await self._confirmed(session_id, password, address)
        return await self._accounts.set_password(lambda db: _unchanged(db, account), new, address)

    async def delete(self, session_id: str, password: str, address: str) -> None:
        """Deletes the account. Opponents keep their games, in which its seat is marked deleted."""
        account = await self._confirmed(session_id, password, address)
        account_id = account.person_id

        def erase(connection: Connection) -> list[str]:
            _unchanged(connection, account)
            changed = run_steps(self.on_delete, connection, account_id)
            account_queries.remove(connection, account_id)
            return changed

        for step in self.before_delete:
            await step(account_id)
        self._bus.publish(*await self._database.write(erase))
        self._sessions.announce_change(account_id)

    def save_change(
        self, connection: Connection, account_id: str, columns: dict[str, str]
    ) -> list[str]:
        """Saves a checked username or email, and returns the topics to publish. Raises BadForm."""
        if errors := taken(connection, columns, by_other_than=account_id):
            raise BadForm(**errors)
        account_queries.change(connection, account_id, **columns)
        if "username" in columns:
            account_queries.change(connection, account_id, rename_is_unseen=False)
        if "email" in columns:  # links sent to the old address must stop working
            account_queries.clear(
                connection, account_id, account_queries.RESET_LINK, account_queries.RESET_MAIL
            )
        return [*run_steps(self.on_change, connection, account_id), topics.session(account_id)]

    async def _change(self, account: AccountRow, columns: dict[str, str]) -> None:
        def save(connection: Connection) -> list[str]:
            return self.save_change(connection, _unchanged(connection, account).person_id, columns)

        self._bus.publish(*await self._database.write(save))

    async def _confirmed(self, session_id: str, password: str, address: str) -> AccountRow:
        account = await self._sessions.signed_in(session_id)
        if not password:
            raise BadForm(password="Enter your current password.")
        if not await self._accounts.knows_password(account, password, address, session_id):
            raise BadForm(password="That is not your current password.")
        return account


def run_steps(steps: list[AccountStep], connection: Connection, account_id: str) -> list[str]:
    """Returns the topics to publish once the transaction is committed."""
    return [topic for step in steps for topic in step(connection, account_id)]


def _unchanged(connection: Connection, account: AccountRow) -> AccountRow:
    """Raises SignedOut if it was deleted, or its password changed, since it was read."""
    unchanged = {"person_id": account.person_id, "password_hash": account.password_hash}
    if account_queries.find(connection, **unchanged) is None:
        raise SignedOut
    return account
