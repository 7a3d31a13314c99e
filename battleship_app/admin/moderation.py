"""What the site's host can do, from the command line or through `Admin`, which checks the caller.

`name` is an account's username or email. Each change is logged under `by`.
"""

from datetime import datetime, timedelta
from typing import NamedTuple, Self

from sqlalchemy import Connection

from battleship_app.accounts import account_queries, removed_names
from battleship_app.accounts.avatars.avatars import Avatars
from battleship_app.accounts.credentials import checked_username, login_key
from battleship_app.accounts.profile_queries import PublicProfile
from battleship_app.accounts.profiles import Profiles
from battleship_app.accounts.reports import report_queries
from battleship_app.accounts.reports.tables import SignUpLinkRow
from battleship_app.accounts.reset_mail import add_reset_link
from battleship_app.accounts.tables import AccountRow
from battleship_app.admin import admin_queries
from battleship_app.contests.account_steps import replace_nicknames
from battleship_app.core import topics
from battleship_app.core.database.database import Work
from battleship_app.core.name_keys import look_alike
from battleship_app.core.rate_limit import wait_in_words
from battleship_app.core.runtime import Runtime, Service
from battleship_app.core.tokens import new_token, token_hash
from battleship_app.errors import Refusal
from battleship_app.online.account_steps import OnlineAccountSteps, name_topics
from battleship_app.play.match import match_queries
from battleship_app.social.account_steps import SocialAccountSteps

COMMAND_LINE = "(command line)"
"""Stands in the log for an admin's name. No username has brackets."""
SIGN_UP_LINK_LIFETIME = timedelta(days=7)
MOST_USES = 1000
MOST_OPEN_LINKS = 200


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
        marks: list[str] = []
        if self.is_admin:
            marks.append("admin")
        if self.is_banned:
            marks.append("banned")
        if self.muted_for:
            marks.append(f"muted for {wait_in_words(self.muted_for)}")
        return marks


class Moderation(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._profiles = runtime.service(Profiles)
        self._avatars = runtime.service(Avatars)
        self._online = runtime.service(OnlineAccountSteps)
        self._social = runtime.service(SocialAccountSteps)

    async def write_logged(self, by: str, work: Work[str]) -> None:
        """`work` makes a change, and returns the line that is logged in the same transaction."""
        await self._database.write(
            lambda db: admin_queries.add_to_log(db, self._clock.now(), by, work(db))
        )
        self._bus.publish(topics.ADMIN)

    async def accounts(self) -> list[ListedAccount]:
        rows = await self._database.read(lambda db: account_queries.search(db, "", None))
        return [ListedAccount.of(row, self._clock.now()) for row in rows]

    async def ban(self, name: str, by: str = COMMAND_LINE) -> None:
        account = await self._find(name)
        account_id = account.person_id
        changed: list[str] = []

        def save(connection: Connection) -> str:
            changed[:] = replace_nicknames(connection, account_id, old=None)
            account_queries.change(connection, account_id, banned=True)
            account_queries.clear(connection, account_id, *account_queries.ACCESS_TABLES)
            return f"banned {account.username}"

        await self.write_logged(by, save)
        self._bus.publish(topics.session(account_id), *changed)
        await self._online.leave_play(account_id)
        await self._tell_contacts(account)

    async def unban(self, name: str, by: str = COMMAND_LINE) -> None:
        account = await self._change(name, by, "unbanned {}", banned=False)
        await self._tell_contacts(account)

    async def mute(self, name: str, period: timedelta, by: str = COMMAND_LINE) -> None:
        what = f"muted {{}} for {wait_in_words(period)}"
        await self._change(name, by, what, muted_until=self._clock.now() + period)

    async def unmute(self, name: str, by: str = COMMAND_LINE) -> None:
        await self._change(name, by, "unmuted {}", muted_until=None)

    async def set_admin(self, name: str, is_admin: bool) -> None:
        what = "made {} an admin" if is_admin else "took the admin page from {}"
        await self._change(name, COMMAND_LINE, what, admin=is_admin)

    async def rename(self, name: str, new_name: str, by: str = COMMAND_LINE) -> None:
        """Renames the account in its games and contests too, since the old name may be offensive.

        Only this can give a removed name out again, so that the host can undo a mistake.
        """
        columns = checked_username(new_name)
        new = columns["username"]
        changed: list[str] = []

        def save(connection: Connection) -> str:
            account = _named(connection, name)
            account_id, old = account.person_id, account.username
            removed_names.allow_username(connection, account_id, new)
            changed[:] = [
                *self._profiles.save_change(connection, account_id, columns),
                *match_queries.rename_seats(connection, account_id, new),
                *name_topics(connection, account_id),
                *replace_nicknames(connection, account_id, old, new),
            ]
            if not look_alike(old, new):
                removed_names.add(connection, account_id, old, self._clock.now(), is_username=True)
            is_unseen = account.rename_is_unseen or old != new
            account_queries.change(connection, account_id, rename_is_unseen=is_unseen)
            return f"renamed {old} to {new}"

        await self.write_logged(by, save)
        self._bus.publish(*changed, topics.QUEUES)

    async def remove_picture(self, name: str, by: str = COMMAND_LINE) -> None:
        account = await self._find(name)
        await self._avatars.remove(account.person_id)
        await self.write_logged(by, lambda _: f"removed the picture of {account.username}")

    async def reset_token(self, name: str) -> str:
        account = await self._find(name)
        if account.banned:
            raise Refusal(f"{account.username} is banned, so no link would work. Unban them first.")
        token, now = new_token(), self._clock.now()
        await self._database.write(lambda db: add_reset_link(db, token, account.person_id, now))
        return token

    async def make_sign_up_link(self, uses: int, by: str = COMMAND_LINE) -> str:
        """For a site whose registration is closed. Returns the link's token; its hash is stored."""
        if not 1 <= uses <= MOST_USES:
            raise Refusal(f"A sign-up link is for 1 to {MOST_USES:,} people.")
        token, now = new_token(), self._clock.now()
        link = SignUpLinkRow(
            id=token_hash(token), made_by=by, uses_left=uses, expires_at=now + SIGN_UP_LINK_LIFETIME
        )

        def save(connection: Connection) -> str:
            if len(report_queries.open_links(connection, now)) >= MOST_OPEN_LINKS:
                raise Refusal(f"{MOST_OPEN_LINKS} sign-up links are open. Withdraw one first.")
            report_queries.add_link(connection, link)
            return f"made a sign-up link for {uses:,}"

        await self.write_logged(by, save)
        return token

    async def withdraw_sign_up_link(self, link_id: str, by: str) -> None:
        def save(connection: Connection) -> str:
            if not report_queries.open_links(connection, self._clock.now(), id=link_id):
                raise Refusal("That sign-up link is not open.")
            report_queries.set_uses_left(connection, link_id, 0)
            return "withdrew a sign-up link"

        await self.write_logged(by, save)

    async def _change(self, name: str, by: str, what: str, **columns: object) -> AccountRow:
        """`what` is the line for the log, with {} for the username."""
        account = await self._find(name)

        def save(connection: Connection) -> str:
            account_queries.change(connection, account.person_id, **columns)
            return what.format(account.username)

        await self.write_logged(by, save)
        return account

    async def _tell_contacts(self, account: AccountRow) -> None:
        changed = await self._database.read(
            lambda db: self._social.contact_topics(db, account.person_id)
        )
        self._bus.publish(*changed)

    async def _find(self, name: str) -> AccountRow:
        return await self._database.read(lambda db: _named(db, name))


def _named(connection: Connection, name: str) -> AccountRow:
    if account := account_queries.find(connection, **login_key(name)):
        return account
    raise Refusal(f"No account has the username or email {name!r}.")
