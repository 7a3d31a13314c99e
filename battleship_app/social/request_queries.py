"""Friend requests and challenges. A closed one is kept for a while, to show its outcome.

To its sender, a friend request that was declined or blocked looks like one with no answer yet.
"""

from collections.abc import Set
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, delete, insert, select, update

from battleship_app.accounts.account_queries import ACCOUNT
from battleship_app.accounts.block_queries import BLOCK
from battleship_app.accounts.profile_queries import PUBLIC_PROFILES, PublicProfile
from battleship_app.core.database.batches import delete_batch
from battleship_app.core.database.tables import table
from battleship_app.social.tables import RequestRow

REQUEST = table(RequestRow)


class Status(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"
    """Never saved: an open request has it once its `expires_at` has passed."""


IS_OPEN_CHALLENGE = REQUEST.c.kind.is_not(None) & (REQUEST.c.status == Status.OPEN)
"""It may have expired."""
_IS_FRIEND_REQUEST = REQUEST.c.kind.is_(None)
_IS_DECLINED = REQUEST.c.status == Status.DECLINED


class Request(NamedTuple):
    """A request as its sender or its recipient sees it."""

    id: str
    other: PublicProfile
    received: bool
    status: Status
    is_news: bool
    """True until the viewer has seen its current status."""
    sent_at: datetime
    expires_at: datetime
    kind: str | None
    """A challenge's kind of game. None for a friend request."""
    options: str | None
    by_hand: bool
    clock: bool
    match_id: str | None


def add(connection: Connection, request: RequestRow) -> None:
    """Replaces any earlier request of the same sort from this sender to this recipient.

    If that was being held back, so is this one.
    """
    same_sort = ~_IS_FRIEND_REQUEST if request.kind else _IS_FRIEND_REQUEST
    pair = {"sender_id": request.sender_id, "recipient_id": request.recipient_id}
    replacing = delete(REQUEST).filter_by(**pair).where(same_sort)
    held_until = connection.scalar(replacing.returning(REQUEST.c.held_until))
    connection.execute(insert(REQUEST), request.model_dump() | {"held_until": held_until})


def latest(
    connection: Connection, account_id: str, now: datetime, *, received: bool, most: int
) -> list[Request]:
    """The requests that the account has received or sent, the open ones first."""
    is_open = _is_open(now) if received else _seems_open(now)
    found = _seen_by(account_id, received, now).order_by(~is_open, REQUEST.c.sent_at.desc())
    return [_request(row, account_id, now) for row in connection.execute(found.limit(most))]


def find(
    connection: Connection, account_id: str, now: datetime, *, received: bool, **wanted: str | None
) -> Request | None:
    conditions = (REQUEST.c[column] == value for column, value in wanted.items())
    row = connection.execute(_seen_by(account_id, received, now).where(*conditions)).first()
    return _request(row, account_id, now) if row else None


def close(
    connection: Connection,
    request_id: str,
    status: Status,
    *,
    news_to: str | None = None,
    match_id: str | None = None,
) -> None:
    closing = update(REQUEST).filter_by(id=request_id)
    connection.execute(closing.values(status=status, news_to=news_to, match_id=match_id))


def decline_friendship(
    connection: Connection, sender: str, recipient: str, held_until: datetime
) -> None:
    pair = update(REQUEST).filter_by(sender_id=sender, recipient_id=recipient, status=Status.OPEN)
    declined = {"status": Status.DECLINED, "news_to": None, "held_until": held_until}
    connection.execute(pair.where(_IS_FRIEND_REQUEST).values(declined))


def withdraw_challenges(
    connection: Connection, senders: Set[str], now: datetime, *, only_live: bool
) -> list[str]:
    """Withdraws their open challenges. Returns the senders and the recipients."""
    theirs = REQUEST.c.sender_id.in_(senders) & REQUEST.c.kind.is_not(None)
    return _withdraw(connection, theirs & REQUEST.c.clock if only_live else theirs, now)


def withdraw_between(connection: Connection, one: str, other: str, now: datetime) -> None:
    """Withdraws the challenges of both, and any friend request of `one`."""
    pair = REQUEST.c.sender_id.in_((one, other)) & REQUEST.c.recipient_id.in_((one, other))
    _withdraw(connection, pair & (~_IS_FRIEND_REQUEST | (REQUEST.c.sender_id == one)), now)


def forget_friend_request(connection: Connection, sender: str, recipient: str) -> None:
    pair = delete(REQUEST).filter_by(sender_id=sender, recipient_id=recipient)
    connection.execute(pair.where(_IS_FRIEND_REQUEST))


def mark_seen(connection: Connection, account_id: str, now: datetime) -> None:
    involved = (REQUEST.c.sender_id == account_id) | _has_reached(account_id, now)
    marking = update(REQUEST).where(involved, REQUEST.c.news_to == account_id)
    connection.execute(marking.values(news_to=None))


def sweep(connection: Connection, before: datetime) -> bool:
    return delete_batch(connection, REQUEST, REQUEST.c.expires_at < before)


def _is_open(now: datetime) -> ColumnElement[bool]:
    return (REQUEST.c.status == Status.OPEN) & (REQUEST.c.expires_at > now)


def _seems_open(now: datetime) -> ColumnElement[bool]:
    """Whether its sender sees the request as open."""
    return _is_open(now) | (_IS_FRIEND_REQUEST & _IS_DECLINED & (REQUEST.c.expires_at > now))


def _has_reached(recipient: str, now: datetime) -> ColumnElement[bool]:
    blocked = select(BLOCK.c.blocked_id).where(BLOCK.c.account_id == recipient)
    is_not_held = REQUEST.c.held_until.is_(None) | (REQUEST.c.held_until <= now) | _IS_DECLINED
    return (REQUEST.c.recipient_id == recipient) & REQUEST.c.sender_id.not_in(blocked) & is_not_held


def _withdraw(connection: Connection, which: ColumnElement[bool], now: datetime) -> list[str]:
    withdrawing = (
        update(REQUEST)
        .where(which, _seems_open(now))
        .values(status=Status.WITHDRAWN, news_to=None)
        .returning(REQUEST.c.sender_id, REQUEST.c.recipient_id)
    )
    return [person for pair in connection.execute(withdrawing) for person in pair]


def _seen_by(account_id: str, received: bool, now: datetime) -> Any:
    """Selects the requests that the account has received or sent, with the other's profile."""
    theirs = REQUEST.c.sender_id if received else REQUEST.c.recipient_id
    found = PUBLIC_PROFILES.add_columns(REQUEST).join_from(
        ACCOUNT, REQUEST, theirs == ACCOUNT.c.person_id
    )
    return found.where(
        _has_reached(account_id, now) if received else REQUEST.c.sender_id == account_id
    )


def _request(row: Row[Any], account_id: str, now: datetime) -> Request:
    status = Status(row.status)
    if status is Status.DECLINED and row.kind is None and row.sender_id == account_id:
        status = Status.OPEN
    if status is Status.OPEN and row.expires_at <= now:
        status = Status.EXPIRED
    return Request(
        id=row.id,
        other=PublicProfile(row.person_id, row.username, row.picture),
        received=row.recipient_id == account_id,
        status=status,
        is_news=row.news_to == account_id,
        sent_at=row.sent_at,
        expires_at=row.expires_at,
        kind=row.kind,
        options=row.options,
        by_hand=row.by_hand,
        clock=row.clock,
        match_id=row.match_id,
    )
