"""Sends password reset mail. It is queued in the database, so a crash or an outage loses none."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import Connection

from battleship_app.services.accounts.credentials import checked_email
from battleship_app.services.runtime import mailer
from battleship_app.services.runtime.bus import Bus
from battleship_app.services.runtime.clock import Clock
from battleship_app.services.runtime.rate_limit import Limits
from battleship_app.services.tokens import new_token, token_hash
from battleship_app.settings import Settings
from battleship_app.storage import accounts
from battleship_app.storage.database import Database, StorageFault
from battleship_app.storage.tables.people import AccountRow, ResetMailRow

LINK_LIFETIME = timedelta(hours=1)
FIRST_RETRY, SLOWEST_RETRY = timedelta(seconds=5), timedelta(minutes=5)
GIVE_UP_AFTER = timedelta(hours=24)

_TOPIC = "mail"
_TEXT = """Hello {username},

To choose a new password for Battleship, open this link. It works once, for an hour.

{link}

If you did not ask for it, there is nothing to do: your password stays as it is.
"""

log = logging.getLogger(__name__)


class ResetMail:
    def __init__(
        self, settings: Settings, database: Database, bus: Bus, limits: Limits, clock: Clock
    ) -> None:
        self._settings = settings
        self._database = database
        self._bus = bus
        self._limits = limits
        self._clock = clock

    async def ask(self, email: str, site: str) -> None:
        """Queues a mail with a link to `site`. An unknown address gets the same answer."""
        email_key, now = checked_email(email)["email_key"], self._clock.now()
        await self._limits.reset_mails.spend(email_key)

        def enqueue(connection: Connection) -> None:
            if account := accounts.find(connection, email_key=email_key):
                mail = ResetMailRow(
                    account_id=account.person_id, site=site, asked_at=now, due_at=now
                )
                accounts.queue_reset_mail(connection, mail)

        await self._database.write(enqueue)
        self._bus.wake([_TOPIC])

    async def keep_sending(self) -> None:
        """Sends mail as it falls due. An outage wakes it, so a dead worker's mail is sent too."""
        with self._bus.subscribe(_TOPIC) as watch:
            while True:
                try:
                    wait = await self.send_due()
                except StorageFault:
                    wait = FIRST_RETRY
                with suppress(TimeoutError):
                    await asyncio.wait_for(watch.change(), wait.total_seconds() if wait else None)

    async def send_due(self) -> timedelta | None:
        """Sends all that is due.

        Returns the time until the next mail, or None if none is queued.
        """
        while mail := await self._database.read(accounts.next_reset_mail):
            if (wait := mail.due_at - self._clock.now()) > timedelta():
                return wait
            await self._send(mail)
        return None

    async def _send(self, mail: ResetMailRow) -> None:
        now, token = self._clock.now(), new_token()
        retry_at = now + min(max(now - mail.asked_at, FIRST_RETRY), SLOWEST_RETRY)

        def prepare(connection: Connection) -> AccountRow | None:
            if not accounts.postpone_reset_mail(connection, mail, retry_at):
                return None
            link = token_hash(token), mail.account_id, now + LINK_LIFETIME
            accounts.add_token(connection, accounts.RESET_LINK, *link)
            return accounts.find(connection, person_id=mail.account_id)

        if (account := await self._database.write(prepare)) is None:
            return
        text = _TEXT.format(username=account.username, link=f"{mail.site}/reset-password/{token}")
        subject = "Your Battleship password"
        try:
            await asyncio.to_thread(mailer.send, self._settings, account.email, subject, text, now)
        except (OSError, ValueError) as error:
            again = now - mail.asked_at < GIVE_UP_AFTER
            log.warning(
                "A mail was not sent (%r); %s", error, "will retry" if again else "giving up"
            )
            if again:
                return
        await self._database.write(lambda db: accounts.remove_reset_mail(db, mail))
