"""Links that let people register while registration is closed."""

from datetime import datetime, timedelta

from sqlalchemy import Connection

from battleship_app.errors import Refusal
from battleship_app.services.accounts.admin_log import COMMAND_LINE, AdminLog
from battleship_app.services.runtime.runtime import Runtime, Service
from battleship_app.services.tokens import new_token, token_hash
from battleship_app.storage import moderation
from battleship_app.storage.tables.moderation import SignUpLinkRow

LIFETIME = timedelta(days=7)
MOST_USES = 1000
MOST_OPEN = 200


class RegistrationClosed(Refusal):
    def __init__(self, token: str) -> None:
        super().__init__(
            "This sign-up link has expired or is used up. Ask the host for a new one."
            if token
            else "Registration is closed on this site. Ask the host for a sign-up link."
        )


class SignUpLinks(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._log = runtime.service(AdminLog)

    async def make(self, uses: int, by: str = COMMAND_LINE) -> str:
        """Returns its token, which is not stored."""
        if not 1 <= uses <= MOST_USES:
            raise Refusal(f"A sign-up link is for 1 to {MOST_USES:,} people.")
        token, now = new_token(), self._clock.now()
        link = SignUpLinkRow(
            id=token_hash(token), made_by=by, uses_left=uses, expires_at=now + LIFETIME
        )

        def save(connection: Connection) -> str:
            if len(moderation.open_links(connection, now)) >= MOST_OPEN:
                raise Refusal(f"{MOST_OPEN} sign-up links are open. Withdraw one first.")
            moderation.add_link(connection, link)
            return f"made a sign-up link for {uses:,}"

        await self._log.write(by, save)
        return token

    async def withdraw(self, link_id: str, by: str = COMMAND_LINE) -> None:
        def save(connection: Connection) -> str:
            if not moderation.open_links(connection, self._clock.now(), id=link_id):
                raise Refusal("That sign-up link is not open.")
            moderation.set_uses_left(connection, link_id, 0)
            return "withdrew a sign-up link"

        await self._log.write(by, save)


def open_link(connection: Connection, token: str, now: datetime) -> SignUpLinkRow:
    """Raises RegistrationClosed."""
    for link in moderation.open_links(connection, now, id=token_hash(token)):
        return link
    raise RegistrationClosed(token)
