"""Registering, logging in and resetting a password.

Each returns the token of a new session. `address` is the client's IP address.
"""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.accounts import account_queries, removed_names
from battleship_app.accounts.credentials import BadForm, checked_email, checked_username, login_key
from battleship_app.accounts.passwords import check_password, hashed, is_password
from battleship_app.accounts.reports import report_queries
from battleship_app.accounts.reports.tables import SignUpLinkRow
from battleship_app.accounts.sessions import Sessions
from battleship_app.accounts.tables import AccountRow, KnownBrowserRow
from battleship_app.core.fair_queue import Client, FairQueue, QueueFull
from battleship_app.core.name_keys import compared_as, look_alike
from battleship_app.core.runtime import Runtime, Service
from battleship_app.core.tokens import new_id, token_hash
from battleship_app.errors import Refusal

MOST_HASHES_QUEUED = 100

_TAKEN = {"username": "That username is taken.", "email": "That email already has an account."}


class DeadLink(Refusal):
    def __init__(self) -> None:
        super().__init__("This link has expired or has been used. Ask for a new one.")


class RegistrationClosed(Refusal):
    def __init__(self, token: str) -> None:
        super().__init__(
            "This sign-up link has expired or is used up. Ask the host for a new one."
            if token
            else "Registration is closed on this site. Ask the host for a sign-up link."
        )


class _Guesser(NamedTuple):
    person: str
    """Whose password is tried: an account's id, or a name that has no account."""
    address: str
    browser: str
    """The id of its guest, or of its session."""
    is_known: bool
    """Whether the browser has been logged in to this account before."""


class Accounts(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._sessions = runtime.service(Sessions)
        self._hashes = FairQueue("log-ins", slots=1, most_queued=MOST_HASHES_QUEUED)

    async def require_open(self, sign_up_token: str) -> None:
        """Raises RegistrationClosed."""
        if not self._settings.registration_is_open:
            await self._database.read(lambda db: _open_link(db, sign_up_token, self._clock.now()))

    async def register(
        self, username: str, email: str, password: str, address: str, sign_up_token: str = ""
    ) -> str:
        """Raises RegistrationClosed, or a BadForm that names every field that is wrong."""
        await self.require_open(sign_up_token)
        columns: dict[str, str] = {}
        errors: dict[str, str] = {}
        checks: dict[Callable[[str], dict[str, str] | None], str] = {
            checked_username: username,
            checked_email: email,
            check_password: password,
        }
        for check, typed in checks.items():
            try:
                columns |= check(typed) or {}
            except BadForm as bad:
                errors |= bad.errors
        errors |= await self._database.read(lambda db: taken(db, columns))
        if errors:
            raise BadForm(**errors)
        self._limits.registrations.spend(address)
        try:
            password_hash = await self._hashes.run(Client(address), partial(hashed, password))
        except QueueFull:
            self._limits.registrations.refund(address)
            raise
        columns |= {"person_id": new_id(), "password_hash": password_hash}
        account = AccountRow.model_validate(columns | {"created_at": self._clock.now()})

        def save(connection: Connection) -> str:
            if errors := taken(connection, columns):  # someone took it during the hashing
                raise BadForm(**errors)
            if not self._settings.registration_is_open:
                link = _open_link(connection, sign_up_token, self._clock.now())
                report_queries.set_uses_left(connection, link.id, link.uses_left - 1)
            account_queries.add(connection, account)
            return self._sessions.begin(connection, account.person_id)

        return await self._database.write(save)

    async def log_in(self, name: str, password: str, address: str, browser: str = "") -> str:
        """`name` is an email or a username. `browser` is the id of the browser's guest."""
        empty: dict[str, str] = {}
        if not name.strip():
            empty["email"] = "Enter your email or username."
        if not password:
            empty["password"] = "Enter your password."
        if empty:
            raise BadForm(**empty)
        wanted = login_key(name)

        def read(connection: Connection) -> tuple[AccountRow | None, bool, _Guesser]:
            current = account_queries.find(connection, **wanted)
            account = current or _renamed_from(connection, name)
            person = account.person_id if account else compared_as(name)[:300]
            is_known = account_queries.knows_browser(connection, _known_browser_id(person, browser))
            return account, current is None, _Guesser(person, address, browser, is_known)

        account, is_old_name, guesser = await self._database.read(read)
        wrong = BadForm(password="That password does not go with this email or username.")
        if not await self._check_password(account, password, guesser) or not account:
            raise wrong
        if account.banned:
            raise Refusal("This account has been banned by the site's host.")
        if is_old_name:
            raise BadForm(
                email=f"The host has changed your username to “{account.username}”. "
                "Log in with that, or with your email."
            )

        def begin(connection: Connection) -> str:
            if not account_queries.find(connection, password_hash=account.password_hash, **wanted):
                raise wrong  # it was changed while it was being checked
            return self._sessions.begin(connection, account.person_id)

        return await self._database.write(begin)

    async def knows_password(
        self, account: AccountRow, password: str, address: str, session_id: str
    ) -> bool:
        """Whether a browser that is logged in has given the right password. Raises TooFast."""
        guesser = _Guesser(account.person_id, address, session_id, is_known=True)
        return await self._check_password(account, password, guesser)

    async def remember_browser(self, session_id: str, browser: str) -> None:
        """Gives it its own count of wrong passwords, so that others' guesses cannot lock it out."""
        if account := await self._sessions.account(session_id):
            row = KnownBrowserRow(
                id=_known_browser_id(account.person_id, browser),
                account_id=account.person_id,
                seen_at=self._clock.now(),
            )
            await self._database.write(lambda db: account_queries.add_known_browser(db, row))

    async def has_banned_user(
        self, browser: str, among: Callable[[Connection], Iterable[str]]
    ) -> bool:
        """Whether one of these people is banned, and has logged in with this browser.

        A ban ends every session, so that is how its owner is told and nobody else.
        """

        def read(connection: Connection) -> bool:
            own_accounts = (
                account_queries.find(connection, person_id=each)
                for each in among(connection)
                if account_queries.knows_browser(connection, _known_browser_id(each, browser))
            )
            return any(account and account.banned for account in own_accounts)

        return await self._database.read(read)

    async def link_works(self, token: str) -> bool:
        return await self._database.read(lambda db: self._link_owner(db, token)) is not None

    async def reset_password(self, token: str, password: str, address: str) -> str:
        if not await self.link_works(token):
            raise DeadLink

        def owner(connection: Connection) -> AccountRow:
            if account := self._link_owner(connection, token):
                return account
            raise DeadLink

        return await self.set_password(owner, password, address)

    async def set_password(
        self, owner: Callable[[Connection], AccountRow], password: str, address: str
    ) -> str:
        """Sets the password, and ends the account's sessions and reset links.

        `owner` finds the account inside the transaction. Returns the token of a new session.
        """
        check_password(password, "new_password")
        password_hash = await self._hashes.run(Client(address), partial(hashed, password))

        def save(connection: Connection) -> tuple[str, str]:
            account_id = owner(connection).person_id
            account_queries.change(connection, account_id, password_hash=password_hash)
            account_queries.clear(connection, account_id, *account_queries.ACCESS_TABLES)
            return account_id, self._sessions.begin(connection, account_id)

        account_id, token = await self._database.write(save)
        self._sessions.announce_change(account_id)
        return token

    async def _check_password(
        self, account: AccountRow | None, password: str, guesser: _Guesser
    ) -> bool:
        """Whether it is right. A wrong one counts against the limits. Raises TooFast."""
        password_hash = account.password_hash if account else None
        # Counted before the check, or many guesses could be under way at once.
        counted = await self._count_guess(guesser, password_hash)
        try:
            right = await self._hashes.run(
                Client(guesser.address, guesser.person),
                partial(is_password, password, password_hash),
            )
        except QueueFull:
            await self._attempts.refund(counted)
            raise
        if right:
            await self._attempts.refund(counted)
        return right

    async def _count_guess(self, guesser: _Guesser, password_hash: str | None) -> list[str]:
        # With the hash in the key, a new password starts a new count.
        target = f"{guesser.person} {password_hash}"
        attempts = self._attempts
        if guesser.is_known:
            return await attempts.count({attempts.wrong_passwords: f"{target} {guesser.browser}"})
        # A proxy may pass on a forged address, so all addresses also share one count.
        keys = {
            attempts.wrong_passwords: f"{target} {guesser.browser} at {guesser.address}",
            attempts.wrong_passwords_by_account: target,
        }
        # The address's limit counts browsers, not guesses, so one pupil cannot lock out a class.
        by_address = {attempts.guessing_browsers: f"{target} at {guesser.address}"}
        return await attempts.count(keys, if_first=by_address)

    def _link_owner(self, connection: Connection, token: str) -> AccountRow | None:
        return account_queries.owner_of(
            connection, account_queries.RESET_LINK, token_hash(token), self._clock.now()
        )


def _open_link(connection: Connection, token: str, now: datetime) -> SignUpLinkRow:
    if links := report_queries.open_links(connection, now, id=token_hash(token)):
        return links[0]
    raise RegistrationClosed(token)


def _renamed_from(connection: Connection, username: str) -> AccountRow | None:
    owner = removed_names.last_owner(connection, compared_as(username))
    return account_queries.find(connection, person_id=owner) if owner else None


def _known_browser_id(account_id: str, browser: str) -> str:
    return token_hash(f"{account_id} {browser}")


def taken(
    connection: Connection, columns: dict[str, str], by_other_than: str = ""
) -> dict[str, str]:
    """A form error for each username or email in `columns` that is not free."""
    errors = {}
    if name := columns.get("username"):
        own = account_queries.find(connection, person_id=by_other_than)
        # An older account may keep a name that looks like a removed one.
        is_new = not (own and look_alike(own.username, name))
        if is_new and removed_names.bars_username(connection, by_other_than, name):
            errors["username"] = removed_names.NAME_IS_REMOVED
        if account_queries.has_look_alike(connection, name, by_other_than):
            errors["username"] = "That username is taken: another player’s looks the same."
    for field, message in _TAKEN.items():
        if key := columns.get(f"{field}_key"):
            holder = account_queries.find(connection, **{f"{field}_key": key})
            if holder and holder.person_id != by_other_than:
                errors[field] = message
    return errors
