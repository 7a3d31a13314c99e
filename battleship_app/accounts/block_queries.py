"""Who has blocked whom."""

from collections.abc import Set

from sqlalchemy import CompoundSelect, Connection, delete, insert, select, union

from battleship_app.accounts.account_queries import ACCOUNT
from battleship_app.accounts.profile_queries import PUBLIC_PROFILES, PublicProfile
from battleship_app.accounts.tables import BlockRow
from battleship_app.core.database.tables import table

BLOCK = table(BlockRow)


def blocked_by(connection: Connection, account_id: str) -> list[PublicProfile]:
    found = PUBLIC_PROFILES.join_from(ACCOUNT, BLOCK, BLOCK.c.blocked_id == ACCOUNT.c.person_id)
    found = found.where(BLOCK.c.account_id == account_id).order_by(ACCOUNT.c.search_key)
    return [PublicProfile(*row) for row in connection.execute(found)]


def blocks_among(connection: Connection, people: Set[str]) -> set[frozenset[str]]:
    """The pairs of which one has blocked the other."""
    among = BLOCK.c.account_id.in_(people), BLOCK.c.blocked_id.in_(people)
    return set(map(frozenset, connection.execute(select(BLOCK).where(*among))))


def blocks_of(connection: Connection, people: Set[str]) -> set[frozenset[str]]:
    """The pairs with a block between them that have one of these people."""
    either = BLOCK.c.account_id.in_(people) | BLOCK.c.blocked_id.in_(people)
    return set(map(frozenset, connection.execute(select(BLOCK).where(either))))


def has_blocked(connection: Connection, account_id: str, other: str) -> bool:
    found = select(BLOCK).filter_by(account_id=account_id, blocked_id=other)
    return connection.execute(found).first() is not None


def block(connection: Connection, account_id: str, other: str) -> None:
    unblock(connection, account_id, other)
    connection.execute(insert(BLOCK), {"account_id": account_id, "blocked_id": other})


def unblock(connection: Connection, account_id: str, other: str) -> bool:
    lifting = delete(BLOCK).filter_by(account_id=account_id, blocked_id=other)
    return bool(connection.execute(lifting).rowcount)


def blocked_with(account_id: str) -> CompoundSelect[str]:
    """Those whom the account has blocked, and those who have blocked it."""
    return union(
        select(BLOCK.c.blocked_id).where(BLOCK.c.account_id == account_id),
        select(BLOCK.c.account_id).where(BLOCK.c.blocked_id == account_id),
    )
