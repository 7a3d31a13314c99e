"""Queries of reports and sign-up links."""

from datetime import datetime

from sqlalchemy import Connection, func, insert, select, update

from battleship_app.accounts.reports.tables import ReportRow, SignUpLinkRow
from battleship_app.core.database.batches import delete_batch
from battleship_app.core.database.tables import table

REPORT, LINK = table(ReportRow), table(SignUpLinkRow)
_OPEN = REPORT.c.closed_at.is_(None)


def add_report(connection: Connection, report: ReportRow) -> None:
    connection.execute(insert(REPORT), report.model_dump())


def open_reports(connection: Connection, most: int, **wanted: object) -> list[ReportRow]:
    """The newest first."""
    found = select(REPORT).where(_OPEN).filter_by(**wanted).order_by(REPORT.c.sent_at.desc())
    return [ReportRow(**row._mapping) for row in connection.execute(found.limit(most))]


def count_open_reports(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(REPORT).where(_OPEN)) or 0


def close_report(connection: Connection, report_id: str, now: datetime) -> None:
    connection.execute(update(REPORT).filter_by(id=report_id).values(closed_at=now))


def add_link(connection: Connection, link: SignUpLinkRow) -> None:
    connection.execute(insert(LINK), link.model_dump())


def open_links(connection: Connection, now: datetime, **wanted: object) -> list[SignUpLinkRow]:
    """The newest first."""
    found = select(LINK).where(LINK.c.uses_left > 0, LINK.c.expires_at > now).filter_by(**wanted)
    rows = connection.execute(found.order_by(LINK.c.expires_at.desc()))
    return [SignUpLinkRow(**row._mapping) for row in rows]


def set_uses_left(connection: Connection, link_id: str, uses: int) -> None:
    connection.execute(update(LINK).filter_by(id=link_id).values(uses_left=uses))


def sweep(connection: Connection, now: datetime, closed_before: datetime) -> bool:
    more_links = delete_batch(connection, LINK, LINK.c.expires_at < now)
    return more_links or delete_batch(connection, REPORT, REPORT.c.closed_at < closed_before)
