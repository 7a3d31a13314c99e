"""Who is whose friend."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, union, update

from battleship_app.accounts.account_queries import ACCOUNT
from battleship_app.accounts.block_queries import blocked_with
from battleship_app.accounts.profile_queries import PUBLIC_PROFILES, PublicProfile
from battleship_app.core.database.tables import table
from battleship_app.play.match.match_queries import SEAT
from battleship_app.play.match.playing import PLAYING
from battleship_app.social.request_queries import REQUEST
from battleship_app.social.tables import FriendRow

FRIEND = table(FriendRow)

_IS_THE_FRIEND = FRIEND.c.friend_id == ACCOUNT.c.person_id


class Friend(NamedTuple):
    profile: PublicProfile
    unread: int
    match_id: str | None
    """The online match that they are in, if any."""
    may_watch: bool = True
    """False if the account and the friend's opponent have a block between them."""


def of(connection: Connection, account_id: str) -> list[Friend]:
    others = PLAYING.alias()
    closed = select(others.c.match_id).where(others.c.person_id.in_(blocked_with(account_id)))
    may_watch = PLAYING.c.match_id.is_(None) | PLAYING.c.match_id.not_in(closed)
    found = (
        PUBLIC_PROFILES.add_columns(FRIEND.c.unread, PLAYING.c.match_id, may_watch)
        .join_from(ACCOUNT, FRIEND, _IS_THE_FRIEND)
        .outerjoin(PLAYING, PLAYING.c.person_id == ACCOUNT.c.person_id)
        .where(FRIEND.c.account_id == account_id)
        .order_by(ACCOUNT.c.search_key)
    )
    return [Friend(PublicProfile(*row[:3]), *row[3:]) for row in connection.execute(found)]


def count(connection: Connection, account_id: str) -> int:
    counting = select(func.count()).where(FRIEND.c.account_id == account_id)
    return connection.scalar(counting) or 0


def are_friends(connection: Connection, one: str, other: str) -> bool:
    found = PUBLIC_PROFILES.join_from(ACCOUNT, FRIEND, _IS_THE_FRIEND)
    pair = FRIEND.c.account_id == one, FRIEND.c.friend_id == other
    return connection.execute(found.where(*pair)).first() is not None


def add(connection: Connection, one: str, other: str) -> None:
    both_ways = (one, other), (other, one)
    connection.execute(
        insert(FRIEND), [{"account_id": a, "friend_id": b, "unread": 0} for a, b in both_ways]
    )


def remove(connection: Connection, one: str, other: str) -> bool:
    pair = FRIEND.c.account_id.in_((one, other)), FRIEND.c.friend_id.in_((one, other))
    return bool(connection.execute(delete(FRIEND).where(*pair)).rowcount)


def unread(connection: Connection, account_id: str) -> int:
    total = select(func.sum(FRIEND.c.unread)).join_from(FRIEND, ACCOUNT, _IS_THE_FRIEND)
    with_unread = FRIEND.c.account_id == account_id, FRIEND.c.unread > 0, ~ACCOUNT.c.banned
    return connection.scalar(total.where(*with_unread)) or 0


def add_unread(connection: Connection, recipient: str, sender: str) -> None:
    noting = update(FRIEND).filter_by(account_id=recipient, friend_id=sender)
    connection.execute(noting.values(unread=FRIEND.c.unread + 1))


def mark_read(connection: Connection, recipient: str, sender: str) -> None:
    marking = update(FRIEND).filter_by(account_id=recipient, friend_id=sender)
    connection.execute(marking.values(unread=0))


def contacts_of(connection: Connection, account_id: str) -> set[str]:
    """The account, and every account whose social feed may show it."""
    others = union(
        select(FRIEND.c.friend_id).where(FRIEND.c.account_id == account_id),
        select(REQUEST.c.sender_id).where(REQUEST.c.recipient_id == account_id),
        select(REQUEST.c.recipient_id).where(REQUEST.c.sender_id == account_id),
    )
    return {account_id, *connection.scalars(others)}


def seated_in(connection: Connection, match_id: str, account_id: str) -> str | None:
    """The id of a friend of the account who plays in this match.

    None if there is none, or if there is a block between the account and either player.
    """
    players = select(SEAT.c.person_id).where(SEAT.c.match_id == match_id)
    unwelcome = players.where(SEAT.c.person_id.in_(blocked_with(account_id)))
    return connection.scalar(
        select(FRIEND.c.friend_id).where(
            FRIEND.c.account_id == account_id, FRIEND.c.friend_id.in_(players), ~unwelcome.exists()
        )
    )
