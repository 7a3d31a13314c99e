"""The browsers that have registered an account or logged in to it."""

from sqlalchemy import Connection, delete, insert, select

from battleship_app.storage.tables import table
from battleship_app.storage.tables.people import KnownBrowserRow

KNOWN_BROWSER = table(KnownBrowserRow)
MOST_FOR_AN_ACCOUNT = 20
"""Each has a count of wrong passwords, so someone who once had the password must not make many."""


def has(connection: Connection, row_id: str) -> bool:
    return bool(connection.scalar(select(1).where(KNOWN_BROWSER.c.id == row_id)))


def add(connection: Connection, row: KnownBrowserRow) -> None:
    """Makes room by forgetting the account's browser that was seen longest ago."""
    own = KNOWN_BROWSER.c.account_id == row.account_id
    others = select(KNOWN_BROWSER.c.id).where(own, KNOWN_BROWSER.c.id != row.id)
    kept = others.order_by(KNOWN_BROWSER.c.seen_at.desc()).limit(MOST_FOR_AN_ACCOUNT - 1)
    connection.execute(delete(KNOWN_BROWSER).where(own, KNOWN_BROWSER.c.id.not_in(kept)))
    connection.execute(insert(KNOWN_BROWSER), row.model_dump())
