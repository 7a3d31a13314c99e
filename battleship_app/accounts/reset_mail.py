"""Sends password reset mail. It is queued in the database, so a crash or an outage loses none."""

import asyncio
import logging
from datetime import datetime, timedelta

from sqlalchemy import Connection

from battleship_app.accounts import account_queries
from battleship_app.accounts.credentials import email_key
from battleship_app.accounts.tables import AccountRow, ResetMailRow
from battleship_app.core import mailer
from battleship_app.core.database.database import StorageFault
from battleship_app.core.runtime import Runtime, Service
from battleship_app.core.tokens import new_token, token_hash

LINK_LIFETIME = timedelta(hours=1)
FIRST_RETRY = timedelta(seconds=5)
SLOWEST_RETRY = timedelta(minutes=5)
GIVE_UP_AFTER = timedelta(hours=24)
SENDERS = 3
"""Mails that a worker sends at once, so that one on which the server stalls delays no other."""
LONGEST_ATTEMPT = timedelta(minutes=2)
"""How long a mail is left to its sender. After that, the sender is taken to have died."""

_TOPIC, _SENT_TOPIC = "mail", "mail sent"
_TEXT = """Hello {username},

To choose a new password for Battleship, open this link. It works once, for an hour.

{link}

If you did not ask for it, there is nothing to do: your password stays as it is.
"""

log = logging.getLogger(__name__)


class ResetMail(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._last_failure = ""

    async def ask(self, email: str, site: str) -> None:
        """Queues a mail with a link to `site`. An unknown address gets the same answer."""
        key, now = email_key(email), self._clock.now()
        await self._attempts.count({self._attempts.reset_mails: key})

        def enqueue(connection: Connection) -> None:
            if account := account_queries.find(connection, email_key=key):
                mail = ResetMailRow(
                    account_id=account.person_id, site=site, asked_at=now, due_at=now
                )
                account_queries.queue_reset_mail(connection, mail)

        await self._database.write(enqueue)
        self._bus.wake([_TOPIC])

    async def keep_sending(self) -> None:
        """Sends mail as it falls due. An outage wakes it, so a dead worker's mail is sent too."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._clear_outbox_when_due())
            for _ in range(SENDERS):
                tasks.create_task(self._send_when_due())

    async def send_due(self) -> timedelta | None:
        """Sends all that is due.

        Returns the time until the next mail, or None if none is queued.
        """
        while mail := await self._database.read(account_queries.next_reset_mail):
            if (wait := mail.due_at - self._clock.now()) > timedelta():
                return wait
            await self._send(mail)
        return None

    async def _send_when_due(self) -> None:
        with self._bus.subscribe(_TOPIC) as watch:
            while True:
                try:
                    wait = await self.send_due()
                except StorageFault:
                    wait = FIRST_RETRY
                await watch.change_by(self._clock.now() + wait if wait else None, self._clock)

    async def _clear_outbox_when_due(self) -> None:
        """Deletes each mail in the outbox folder when its link expires."""
        with self._bus.subscribe(_SENT_TOPIC) as watch:
            while True:
                oldest = None
                try:
                    oldest = mailer.clear_outbox(self._settings, self._clock.now() - LINK_LIFETIME)
                except OSError as error:  # which must not stop the senders
                    log.warning("The outbox cannot be cleared: %s", error)
                await watch.change_by(oldest + LINK_LIFETIME if oldest else None, self._clock)

    async def _send(self, mail: ResetMailRow) -> None:
        now, token = self._clock.now(), new_token()
        claimed = ResetMailRow.model_validate(mail.model_dump() | {"due_at": now + LONGEST_ATTEMPT})

        def claim(connection: Connection) -> AccountRow | None:
            if not account_queries.postpone_reset_mail(connection, mail, claimed.due_at):
                return None
            add_reset_link(connection, token, mail.account_id, now)
            return account_queries.find(connection, person_id=mail.account_id)

        if (account := await self._database.write(claim)) is None:
            return
        text = _TEXT.format(username=account.username, link=f"{mail.site}/reset-password/{token}")
        subject = "Your Battleship password"
        try:
            await asyncio.to_thread(mailer.send, self._settings, account.email, subject, text, now)
            self._last_failure = ""
            self._bus.wake([_SENT_TOPIC])
        except Exception as error:  # whatever is wrong with this mail, the next may be fine
            # Never the error's repr, which can hold the text that was being sent.
            cause = f"{type(error).__name__}: {error}"
            age = now - mail.asked_at
            if age < GIVE_UP_AFTER:
                if cause != self._last_failure:
                    log.warning("A mail for %s is delayed. %s", account.username, cause)
                self._last_failure = cause
                due = self._clock.now() + min(max(age, FIRST_RETRY), SLOWEST_RETRY)
                await self._database.write(
                    lambda db: account_queries.postpone_reset_mail(db, claimed, due)
                )
                return
            log.warning("A mail for %s was given up after a day. %s", account.username, cause)
        await self._database.write(lambda db: account_queries.remove_reset_mail(db, mail))


def add_reset_link(connection: Connection, token: str, account_id: str, now: datetime) -> None:
    expires_at = now + LINK_LIFETIME
    account_queries.add_token(
        connection, account_queries.RESET_LINK, token_hash(token), account_id, expires_at
    )
