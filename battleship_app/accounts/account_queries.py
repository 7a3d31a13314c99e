"""Queries of accounts, and of their sessions, reset links, reset mail and known browsers."""

from datetime import datetime

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from battleship_app.accounts import removed_names
from battleship_app.accounts.tables import (
    AccountRow,
    KnownBrowserRow,
    ResetLinkRow,
    ResetMailRow,
    SessionRow,
)
from battleship_app.core.database.batches import delete_batch
from battleship_app.core.database.tables import ensure_person, table
from battleship_app.core.name_keys import name_keys, searched_as

ACCOUNT = table(AccountRow)
SESSION, RESET_LINK, RESET_MAIL = table(SessionRow), table(ResetLinkRow), table(ResetMailRow)
ACCESS_TABLES = SESSION, RESET_LINK, RESET_MAIL
"""The tables that give access to an account without its password."""
KNOWN_BROWSER = table(KnownBrowserRow)
MOST_KNOWN_BROWSERS = 20
"""For one account. Each gets guesses of its own, so a past intruder must not have many."""


def add(connection: Connection, account: AccountRow) -> None:
    ensure_person(connection, account.person_id, account.created_at)
    connection.execute(insert(ACCOUNT), account.model_dump())


def find(connection: Connection, **wanted: str) -> AccountRow | None:
    return _first(connection, *(ACCOUNT.c[column] == value for column, value in wanted.items()))


def search(connection: Connection, text: str, most: int | None) -> list[AccountRow]:
    """Those with the text in their name or email. An exact name is first, then the newest."""
    in_name = ACCOUNT.c.search_key.contains(searched_as(text), autoescape=True)
    in_email = ACCOUNT.c.email_key.contains(text.casefold(), autoescape=True)
    exact = ACCOUNT.c.search_key == searched_as(text)
    found = select(ACCOUNT).where(in_name | in_email).order_by(~exact, ACCOUNT.c.created_at.desc())
    return [AccountRow(**row._mapping) for row in connection.execute(found.limit(most))]


def count(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(ACCOUNT)) or 0


def has_look_alike(connection: Connection, username: str, but_for: str) -> bool:
    """Whether another account's name looks like this one.

    False if the account `but_for` has this name already, since older look-alikes may keep theirs.
    """
    same = {column: ACCOUNT.c[column] == key for column, key in name_keys(username).items()}
    own = ACCOUNT.c.person_id == but_for
    if _first(connection, own, *same.values()):
        return False
    return _first(connection, ~own, same["look_key"] | same["lower_look_key"]) is not None


def fill_name_keys(connection: Connection) -> None:
    """Works out the keys that a migration has left null. `username_key` stays as it is."""
    unfilled = select(ACCOUNT.c.person_id, ACCOUNT.c.username, ACCOUNT.c.username_key).where(
        ACCOUNT.c.look_key.is_(None)
    )
    if rows := [
        name_keys(username) | {"username_key": username_key, "account_id": account_id}
        for account_id, username, username_key in connection.execute(unfilled)
    ]:
        each_account = ACCOUNT.c.person_id == bindparam("account_id")
        connection.execute(update(ACCOUNT).where(each_account), rows)
    removed_names.refresh_keys(connection)


def has_unseen_rename(connection: Connection, account_id: str) -> bool:
    found = select(ACCOUNT.c.rename_is_unseen).where(ACCOUNT.c.person_id == account_id)
    return bool(connection.scalar(found))


def change(connection: Connection, account_id: str, **columns: object) -> None:
    connection.execute(update(ACCOUNT).where(ACCOUNT.c.person_id == account_id), columns)


def remove(connection: Connection, account_id: str) -> None:
    connection.execute(delete(ACCOUNT).where(ACCOUNT.c.person_id == account_id))


def add_token(
    connection: Connection, tokens: Table, token_id: str, account_id: str, expires_at: datetime
) -> None:
    row = {"id": token_id, "account_id": account_id, "expires_at": expires_at}
    connection.execute(insert(tokens), row)


def owner_of(
    connection: Connection, tokens: Table, token_id: str, now: datetime
) -> AccountRow | None:
    """The account of a session or reset link, unless that has expired or the account is banned."""
    owner = select(tokens.c.account_id).where(tokens.c.id == token_id, tokens.c.expires_at > now)
    return _first(connection, ACCOUNT.c.person_id.in_(owner), ~ACCOUNT.c.banned)


def end_session(connection: Connection, session_id: str) -> None:
    connection.execute(delete(SESSION).where(SESSION.c.id == session_id))


def clear(connection: Connection, account_id: str, *tables: Table) -> None:
    for each in tables:
        connection.execute(delete(each).where(each.c.account_id == account_id))


def queue_reset_mail(connection: Connection, mail: ResetMailRow) -> None:
    clear(connection, mail.account_id, RESET_MAIL)
    connection.execute(insert(RESET_MAIL), mail.model_dump())


def next_reset_mail(connection: Connection) -> ResetMailRow | None:
    row = connection.execute(select(RESET_MAIL).order_by(RESET_MAIL.c.due_at).limit(1)).first()
    return ResetMailRow(**row._mapping) if row else None


def remove_reset_mail(connection: Connection, mail: ResetMailRow) -> None:
    """Removes the mail from the queue, unless it has been asked for again since."""
    same = RESET_MAIL.c.account_id == mail.account_id, RESET_MAIL.c.asked_at == mail.asked_at
    connection.execute(delete(RESET_MAIL).where(*same))


def postpone_reset_mail(connection: Connection, mail: ResetMailRow, until: datetime) -> bool:
    """Sets the next attempt. False if another sender has just done so, and is sending it."""
    same = RESET_MAIL.c.account_id == mail.account_id, RESET_MAIL.c.due_at == mail.due_at
    return bool(connection.execute(update(RESET_MAIL).where(*same), {"due_at": until}).rowcount)


def knows_browser(connection: Connection, row_id: str) -> bool:
    return bool(connection.scalar(select(1).where(KNOWN_BROWSER.c.id == row_id)))


def add_known_browser(connection: Connection, row: KnownBrowserRow) -> None:
    """Makes room by forgetting the account's browser that was seen longest ago."""
    own = KNOWN_BROWSER.c.account_id == row.account_id
    others = select(KNOWN_BROWSER.c.id).where(own, KNOWN_BROWSER.c.id != row.id)
    kept = others.order_by(KNOWN_BROWSER.c.seen_at.desc()).limit(MOST_KNOWN_BROWSERS - 1)
    connection.execute(delete(KNOWN_BROWSER).where(own, KNOWN_BROWSER.c.id.not_in(kept)))
    connection.execute(insert(KNOWN_BROWSER), row.model_dump())


def sweep(connection: Connection, now: datetime) -> bool:
    return any(
        delete_batch(connection, tokens, tokens.c.expires_at < now)
        for tokens in (SESSION, RESET_LINK)
    )


def _first(connection: Connection, *conditions: ColumnElement[bool]) -> AccountRow | None:
    row = connection.execute(select(ACCOUNT).where(*conditions)).first()
    return AccountRow(**row._mapping) if row else None
