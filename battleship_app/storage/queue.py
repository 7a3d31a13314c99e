"""Tickets: places in the matchmaking queue."""

from collections.abc import Set
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from battleship_app.storage.accounts import ACCOUNT
from battleship_app.storage.tables import table
from battleship_app.storage.tables.matches import TicketRow

TICKET = table(TicketRow)


class Ticket(NamedTuple):
    account_id: str
    username: str
    guest_id: str
    by_hand: bool


def issue(connection: Connection, ticket: TicketRow, *, keep_place: bool) -> datetime:
    """Replaces the account's ticket for this queue. Returns when it began to wait."""
    earlier = delete(TICKET).filter_by(account_id=ticket.account_id, queue=ticket.queue)
    earlier_since = connection.scalar(earlier.returning(TICKET.c.since))
    since = earlier_since if earlier_since and keep_place else ticket.since
    connection.execute(insert(TICKET), ticket.model_dump() | {"since": since})
    return since


def held_by(connection: Connection, queue: str, accounts: Set[str]) -> list[Ticket]:
    """These accounts' tickets for the queue, the longest wait first."""
    found = (
        select(TICKET.c.account_id, ACCOUNT.c.username, TICKET.c.guest_id, TICKET.c.by_hand)
        .join(ACCOUNT)
        .where(TICKET.c.queue == queue, TICKET.c.account_id.in_(accounts))
        .order_by(TICKET.c.since)
    )
    return [Ticket(*row) for row in connection.execute(found)]


def take(connection: Connection, accounts: Set[str], queue: str | None = None) -> int:
    """Deletes their tickets for this queue, or for all. Returns how many there were."""
    taking = delete(TICKET).where(TICKET.c.account_id.in_(accounts))
    return connection.execute(taking.filter_by(queue=queue) if queue else taking).rowcount
