"""Tickets: places in the matchmaking queue."""

from collections.abc import Set
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from battleship_app.accounts.account_queries import ACCOUNT
from battleship_app.accounts.profile_queries import PUBLIC_PROFILES, PublicProfile
from battleship_app.core.database.tables import table
from battleship_app.online.tables import TicketRow

TICKET = table(TicketRow)
_UNUSED = TICKET.c.match_id.is_(None)
# Built once: they run for every page, or every lobby.
_OWN = select(TICKET.c.queue, TICKET.c.by_hand, TICKET.c.kept_until).where(
    TICKET.c.account_id == bindparam("account")
)
_IS_ASKED_FOR = TICKET.c.account_id.in_(bindparam("accounts", expanding=True))
_PLACES = (
    PUBLIC_PROFILES.add_columns(
        *TICKET.c["queue", "kept_until", "since", "declined_at", "guest_id"]
    )
    .join_from(ACCOUNT, TICKET)
    .where(_IS_ASKED_FOR | (TICKET.c.kept_until > bindparam("now")), _UNUSED)
    .order_by(TICKET.c.since)
)


class Ticket(NamedTuple):
    account_id: str
    username: str
    guest_id: str
    by_hand: bool


class Place(NamedTuple):
    """A ticket, as the list of waiting players needs it."""

    player: PublicProfile
    queue: str
    kept_until: datetime | None
    since: datetime
    declined_at: datetime | None
    guest_id: str

    def is_kept(self, now: datetime) -> bool:
        return self.kept_until is not None and self.kept_until > now

    def has_declined(self, other: "Place") -> bool:
        return self.declined_at is not None and self.declined_at >= other.since


class OwnPlace(NamedTuple):
    """A ticket, as its holder needs it."""

    queue: str
    by_hand: bool
    kept_until: datetime | None


def issue(connection: Connection, ticket: TicketRow, *, keep_place: bool) -> datetime:
    """Replaces the account's ticket for this queue. Returns when it began to wait.

    A place that was kept stays so, in case its holder only looks at the queue and goes back.
    """
    earlier = delete(TICKET).filter_by(account_id=ticket.account_id, queue=ticket.queue)
    was = connection.execute(earlier.returning(TICKET.c.since, TICKET.c.kept_until)).first()
    columns = ticket.model_dump()
    if was and was.kept_until and was.kept_until > ticket.since:
        columns.update(since=was.since, kept_until=was.kept_until)
    elif was and keep_place:
        columns.update(since=was.since)
    connection.execute(insert(TICKET), columns)
    return columns["since"]


def held_by(connection: Connection, queue: str, accounts: Set[str]) -> list[Ticket]:
    """These accounts' tickets for the queue, the longest wait first."""
    found = (
        select(TICKET.c.account_id, ACCOUNT.c.username, TICKET.c.guest_id, TICKET.c.by_hand)
        .join(ACCOUNT)
        .where(TICKET.c.queue == queue, TICKET.c.account_id.in_(accounts), _UNUSED)
        .order_by(TICKET.c.since)
    )
    return [Ticket(*row) for row in connection.execute(found)]


def keep(connection: Connection, account_id: str, queue: str, until: datetime) -> None:
    keeping = update(TICKET).filter_by(account_id=account_id, queue=queue)
    connection.execute(keeping.values(kept_until=until))


def decline(connection: Connection, account_id: str, now: datetime) -> bool:
    """False if the account has no ticket."""
    declining = update(TICKET).filter_by(account_id=account_id).values(declined_at=now)
    return bool(connection.execute(declining).rowcount)


def of(connection: Connection, account_id: str) -> list[OwnPlace]:
    found = connection.execute(_OWN.where(_UNUSED), {"account": account_id})
    return [OwnPlace(*row) for row in found]


def find(
    connection: Connection, account_id: str, queue: str, set_aside_for: str
) -> OwnPlace | None:
    """With `set_aside_for`, only a ticket that led to that match."""
    found = _OWN.where(TICKET.c.queue == queue)
    if set_aside_for:
        found = found.where(TICKET.c.match_id == set_aside_for)
    row = connection.execute(found, {"account": account_id}).first()
    return OwnPlace(*row) if row else None


def places(connection: Connection, accounts: Set[str], now: datetime) -> list[Place]:
    """These accounts' tickets, and all that are kept. The longest wait is first."""
    found = connection.execute(_PLACES, {"accounts": list(accounts), "now": now})
    return [Place(PublicProfile(*row[:3]), *row[3:]) for row in found]


def use(connection: Connection, accounts: Set[str], queue: str, match_id: str) -> bool:
    """Sets their tickets aside. False unless each had one for this queue."""
    theirs = TICKET.c.account_id.in_(accounts)
    elsewhere = TICKET.c.queue != queue, TICKET.c.kept_until.is_(None)
    connection.execute(delete(TICKET).where(theirs, *elsewhere))
    using = update(TICKET).where(theirs, _UNUSED).values(match_id=match_id)
    return list(connection.scalars(using.returning(TICKET.c.queue))).count(queue) == len(accounts)


def drop(connection: Connection, account_id: str, match_id: str) -> None:
    """Deletes the account's tickets that were set aside for this match."""
    connection.execute(delete(TICKET).filter_by(account_id=account_id, match_id=match_id))


def give_back(connection: Connection, match_id: str, kept_until: datetime) -> None:
    """The tickets that were set aside for this match."""
    set_aside = update(TICKET).filter_by(match_id=match_id)
    connection.execute(set_aside.values(match_id=None, kept_until=kept_until))


def take_expired(connection: Connection, account_id: str, now: datetime) -> int:
    expired = delete(TICKET).filter_by(account_id=account_id).where(TICKET.c.kept_until <= now)
    return connection.execute(expired).rowcount


def take(connection: Connection, accounts: Set[str], queue: str | None = None) -> int:
    """Deletes their tickets for this queue, or for all. Returns how many there were."""
    taking = delete(TICKET).where(TICKET.c.account_id.in_(accounts))
    return connection.execute(taking.filter_by(queue=queue) if queue else taking).rowcount
