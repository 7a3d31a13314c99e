"""Begins and ends sessions, and tells open sockets when theirs has changed."""

from contextlib import suppress
from datetime import timedelta

from sqlalchemy import Connection

from battleship_app.services.caller import SignedOut
from battleship_app.services.runtime import topics
from battleship_app.services.runtime.runtime import Service
from battleship_app.services.tokens import new_token, token_hash
from battleship_app.storage import accounts
from battleship_app.storage.database import StorageFault
from battleship_app.storage.tables.people import AccountRow

LIFETIME = timedelta(days=90)


class Sessions(Service):
    async def account(self, session_id: str) -> AccountRow | None:
        if not session_id:
            return None
        now = self._clock.now()
        return await self._database.read(
            lambda db: accounts.owner_of(db, accounts.SESSION, session_id, now)
        )

    async def signed_in(self, session_id: str) -> AccountRow:
        """Raises SignedOut."""
        if account := await self.account(session_id):
            return account
        raise SignedOut

    def begin(self, connection: Connection, account_id: str) -> str:
        """Stores a new session, and returns the token for its cookie."""
        token, expires_at = new_token(), self._clock.now() + LIFETIME
        accounts.add_token(connection, accounts.SESSION, token_hash(token), account_id, expires_at)
        return token

    async def end(self, session_id: str) -> None:
        if session_id:
            await self._database.write(lambda db: accounts.end_session(db, session_id))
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
