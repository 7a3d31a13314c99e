"""Browsers' push subscriptions, and the site's signing keys."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, union_all, update
from webpush.vapid import VAPID

from battleship_app.accounts.account_queries import SESSION
from battleship_app.core.caller import Caller
from battleship_app.core.database.tables import ensure_person, table
from battleship_app.online.tables import PushKeyRow, PushSubscriptionRow

SUBSCRIPTION, KEY = table(PushSubscriptionRow), table(PushKeyRow)
MOST_BROWSERS = 10
"""How many of an account's browsers are notified: those that logged in last."""

# Built once: it runs for every page.
_OF_BROWSER = select(SUBSCRIPTION.c.session_id).where(SUBSCRIPTION.c.guest_id == bindparam("guest"))


class Coverage(StrEnum):
    """Whose games a browser is notified of."""

    NONE = "none"
    GUEST_ONLY = "guest only"
    """A guest subscribed. The account that has logged in since has not."""
    ALL = "all"


class Subscription(NamedTuple):
    guest_id: str
    endpoint: str
    p256dh: str
    auth: str
    site_host: str
    account_id: str | None


def coverage(connection: Connection, tab: Caller) -> Coverage:
    row = connection.execute(_OF_BROWSER, {"guest": tab.person_id}).first()
    if row is None:
        return Coverage.NONE
    return Coverage.ALL if (row.session_id or "") == tab.session_id else Coverage.GUEST_ONLY


def save(connection: Connection, row: PushSubscriptionRow, now: datetime) -> None:
    """It replaces the browser's earlier one, even if that was made under another cookie."""
    same = (SUBSCRIPTION.c.guest_id == row.guest_id) | (SUBSCRIPTION.c.endpoint == row.endpoint)
    connection.execute(delete(SUBSCRIPTION).where(same))
    ensure_person(connection, row.guest_id, now)
    connection.execute(insert(SUBSCRIPTION), row.model_dump())


def remove(connection: Connection, **which: str) -> None:
    connection.execute(delete(SUBSCRIPTION).filter_by(**which))


def end_for_browser(connection: Connection, guest_id: str) -> None:
    remove(connection, guest_id=guest_id)


def extend_to_session(connection: Connection, tab: Caller) -> None:
    session = select(SESSION.c.id).where(SESSION.c.id == tab.session_id).scalar_subquery()
    own = update(SUBSCRIPTION).filter_by(guest_id=tab.person_id)
    connection.execute(own.values(session_id=session))


def of(connection: Connection, person_id: str, now: datetime) -> list[Subscription]:
    """Those of a guest, or of an account."""
    found = select(*SUBSCRIPTION.c[Subscription._fields[:-1]], SESSION.c.account_id)
    as_guest = found.outerjoin_from(SUBSCRIPTION, SESSION).where(
        SUBSCRIPTION.c.guest_id == person_id
    )
    as_account = (
        found.join_from(SUBSCRIPTION, SESSION)
        .where(SESSION.c.account_id == person_id, SESSION.c.expires_at > now)
        .order_by(SESSION.c.expires_at.desc())
        .limit(MOST_BROWSERS)
    )
    both = union_all(as_guest, as_account.subquery().select())
    return [Subscription(*row) for row in connection.execute(both)]


def keys(connection: Connection) -> PushKeyRow:
    """They are made on first use, so this needs the write lock."""
    if row := connection.execute(select(KEY)).first():
        return PushKeyRow(**row._mapping)
    private, public, _ = VAPID.generate_keys()
    made = PushKeyRow(id=1, private_key=private.decode(), public_key=public.decode())
    connection.execute(insert(KEY), made.model_dump())
    return made
