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
_KEPT = select(TICKET.c.queue, TICKET.c.kept_until).where(
    TICKET.c.account_id == bindparam("account"), TICKET.c.kept_until > bindparam("now"), _UNUSED
)
_IS_ASKED_FOR = TICKET.c.account_id.in_(bindparam("accounts", expanding=True))
_PLACES = (
    PUBLIC_PROFILES.add_columns(TICKET.c.queue, TICKET.c.kept_until)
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


def issue(connection: Connection, ticket: TicketRow, *, keep_place: bool) -> datetime:
    """Replaces the account's ticket for this queue. Returns when it began to wait."""
    earlier = delete(TICKET).filter_by(account_id=ticket.account_id, queue=ticket.queue)
    was = connection.execute(earlier.returning(TICKET.c.since, TICKET.c.kept_until)).first()
    is_back = was and (keep_place or (was.kept_until or ticket.since) > ticket.since)
    since = was.since if was and is_back else ticket.since
    connection.execute(insert(TICKET), ticket.model_dump() | {"since": since})
    return since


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


def kept_until(connection: Connection, account_id: str, now: datetime) -> dict[str, datetime]:
    """The account's kept places, by their queue."""
    return dict(connection.execute(_KEPT, {"account": account_id, "now": now}).all())


def places(connection: Connection, accounts: Set[str], now: datetime) -> list[Place]:
    """These accounts' tickets, and all that are kept. The longest wait is first."""
    found = connection.execute(_PLACES, {"accounts": list(accounts), "now": now})
    return [Place(PublicProfile(*row[:3]), *row[3:]) for row in found]


def use(connection: Connection, accounts: Set[str], queue: str, match_id: str) -> bool:
    """Deletes their tickets, but sets kept ones aside. False unless each had one for this queue."""
    theirs = TICKET.c.account_id.in_(accounts)
    using = update(TICKET).where(theirs, _UNUSED).values(match_id=match_id)
    queues = list(connection.scalars(using.returning(TICKET.c.queue)))
    connection.execute(delete(TICKET).where(theirs, TICKET.c.kept_until.is_(None)))
    return queues.count(queue) == len(accounts)


def give_back(connection: Connection, account_id: str, match_id: str) -> None:
    """The tickets that were set aside for this match."""
    theirs = update(TICKET).filter_by(account_id=account_id, match_id=match_id)
    connection.execute(theirs.values(match_id=None))


def take(connection: Connection, accounts: Set[str], queue: str | None = None) -> int:
    """Deletes their tickets for this queue, or for all. Returns how many there were."""
    taking = delete(TICKET).where(TICKET.c.account_id.in_(accounts))
    return connection.execute(taking.filter_by(queue=queue) if queue else taking).rowcount
