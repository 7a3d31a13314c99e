"""Begins and ends sessions, and tells open sockets when theirs has changed."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import Connection

from battleship_app.accounts import account_queries
from battleship_app.accounts.tables import AccountRow
from battleship_app.core import topics
from battleship_app.core.caller import SignedOut
from battleship_app.core.database.database import StorageFault
from battleship_app.core.runtime import Runtime, Service
from battleship_app.core.tokens import new_token, token_hash

LIFETIME = timedelta(days=90)


class Sessions(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self.at_log_out: list[Callable[[Connection, str], None]] = []
        """Each is given the browser's guest id, in the transaction that ends its session."""

    async def account(self, session_id: str) -> AccountRow | None:
        if not session_id:
            return None
        now = self._clock.now()
        return await self._database.read(
            lambda db: account_queries.owner_of(db, account_queries.SESSION, session_id, now)
        )

    async def signed_in(self, session_id: str) -> AccountRow:
        """Raises SignedOut."""
        if account := await self.account(session_id):
            return account
        raise SignedOut

    def begin(self, connection: Connection, account_id: str) -> str:
        """Stores a new session, and returns the token for its cookie."""
        token, expires_at = new_token(), self._clock.now() + LIFETIME
        account_queries.add_token(
            connection, account_queries.SESSION, token_hash(token), account_id, expires_at
        )
        return token

    async def end(self, session_id: str) -> None:
        if session_id:
            await self._database.write(lambda db: account_queries.end_session(db, session_id))
            self.announce_change(session_id)

    async def log_out(self, session_id: str, guest_id: str) -> None:
        def save(connection: Connection) -> None:
            account_queries.end_session(connection, session_id)
            for step in self.at_log_out:
                step(connection, guest_id)

        if session_id:
            await self._database.write(save)
            self.announce_change(session_id)

    def announce_change(self, whose: str) -> None:
        """Makes the sockets of this session id or account id check that they are still valid."""
        self._bus.publish(topics.session(whose))

    async def wait_until_outdated(self, session_id: str, account: AccountRow) -> None:
        """Returns once the session has ended, or its account has been renamed."""
        with self._bus.subscribe(
            topics.session(session_id), topics.session(account.person_id)
        ) as watch:
            while True:
                with suppress(StorageFault):  # the end of the outage wakes it
                    current = await self.account(session_id)
                    if current is None or current.username != account.username:
                        return
                await watch.change()
