"""What the site's host can do to an account. `name` is its username or its email.

Each change is logged under `by`.
"""

from datetime import datetime, timedelta
from typing import NamedTuple, Self

from sqlalchemy import Connection

from battleship_app.errors import Refusal
from battleship_app.name_keys import look_alike
from battleship_app.services.accounts.admin_log import COMMAND_LINE, AdminLog
from battleship_app.services.accounts.avatars import Avatars
from battleship_app.services.accounts.credentials import checked_username, login_key
from battleship_app.services.accounts.profiles import Profiles
from battleship_app.services.accounts.reset_mail import LINK_LIFETIME
from battleship_app.services.accounts.sign_up_links import SignUpLinks
from battleship_app.services.runtime import topics
from battleship_app.services.runtime.rate_limit import wait_in_words
from battleship_app.services.runtime.runtime import Runtime, Service
from battleship_app.services.tokens import new_token, token_hash
from battleship_app.storage import accounts, friends, matches
from battleship_app.storage.public_profile import PublicProfile
from battleship_app.storage.tables.people import AccountRow


class ListedAccount(NamedTuple):
    profile: PublicProfile
    email: str
    created_at: datetime
    is_admin: bool
    is_banned: bool
    muted_for: timedelta | None

    @classmethod
    def of(cls, row: AccountRow, now: datetime) -> Self:
        muted_for = row.muted_until - now if row.muted_until and row.muted_until > now else None
        profile = PublicProfile(row.person_id, row.username, row.picture)
        return cls(profile, row.email, row.created_at, row.admin, row.banned, muted_for)

    @property
    def marks(self) -> list[str]:
        muted = [f"muted for {wait_in_words(self.muted_for)}"] if self.muted_for else []
        return ["admin"] * self.is_admin + ["banned"] * self.is_banned + muted


class Moderation(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._profiles = runtime.service(Profiles)
        self._avatars = runtime.service(Avatars)
        self._log = runtime.service(AdminLog)
        self._links = runtime.service(SignUpLinks)

    async def make_sign_up_link(self, uses: int) -> str:
        """Returns its token."""
        return await self._links.make(uses)

    async def accounts(self) -> list[ListedAccount]:
        rows = await self._database.read(lambda db: accounts.search(db, "", None))
        return [ListedAccount.of(row, self._clock.now()) for row in rows]

    async def ban(self, name: str, by: str = COMMAND_LINE) -> None:
        account = await self._find(name)
        account_id = account.person_id

        def save(connection: Connection) -> str:
            accounts.change(connection, account_id, banned=True)
            accounts.clear(connection, account_id, *accounts.ACCESS_TABLES)
            return f"banned {account.username}"

        await self._log.write(by, save)
        self._bus.publish(topics.session(account_id))
        await self._profiles.leave_online_play(account_id)
        await self._tell_contacts(account)

    async def unban(self, name: str, by: str = COMMAND_LINE) -> None:
        await self._tell_contacts(await self._change(name, by, "unbanned {}", banned=False))

    async def mute(self, name: str, period: timedelta, by: str = COMMAND_LINE) -> None:
        what = f"muted {{}} for {wait_in_words(period)}"
        await self._change(name, by, what, muted_until=self._clock.now() + period)

    async def unmute(self, name: str, by: str = COMMAND_LINE) -> None:
        await self._change(name, by, "unmuted {}", muted_until=None)

    async def set_admin(self, name: str, is_admin: bool) -> None:
        what = "made {} an admin" if is_admin else "took the admin page from {}"
        await self._change(name, COMMAND_LINE, what, admin=is_admin)

    async def rename(self, name: str, new_name: str, by: str = COMMAND_LINE) -> None:
        """Renames the account, in its past games too, since the old name may be offensive."""
        account, columns = await self._find(name), checked_username(new_name)
        await self._profiles.change(account, columns)
        changed: list[str] = []

        def save(connection: Connection) -> str:
            if not look_alike(account.username, columns["username"]):
                accounts.change(connection, account.person_id, removed_name=account.username)
            changed[:] = matches.rename_seats(connection, account.person_id, columns["username"])
            return f"renamed {account.username} to {columns['username']}"

        await self._log.write(by, save)
        self._bus.publish(*changed, topics.QUEUES)

    async def remove_picture(self, name: str, by: str = COMMAND_LINE) -> None:
        account = await self._find(name)
        await self._avatars.remove(account.person_id)
        await self._log.write(by, lambda _: f"removed the picture of {account.username}")

    async def reset_token(self, name: str) -> str:
        account, token = await self._find(name), new_token()
        if account.banned:
            raise Refusal(f"{account.username} is banned, so no link would work. Unban them first.")
        link = token_hash(token), account.person_id, self._clock.now() + LINK_LIFETIME
        await self._database.write(lambda db: accounts.add_token(db, accounts.RESET_LINK, *link))
        return token

    async def _change(self, name: str, by: str, what: str, **columns: object) -> AccountRow:
        account = await self._find(name)

        def save(connection: Connection) -> str:
            accounts.change(connection, account.person_id, **columns)
            return what.format(account.username)

        await self._log.write(by, save)
        return account

    async def _tell_contacts(self, account: AccountRow) -> None:
        contacts = await self._database.read(lambda db: friends.contacts_of(db, account.person_id))
        self._bus.publish(*map(topics.social, contacts))

    async def _find(self, name: str) -> AccountRow:
        if account := await self._database.read(lambda db: accounts.find(db, **login_key(name))):
            return account
        raise Refusal(f"No account has the username or email {name!r}.")
