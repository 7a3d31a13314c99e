"""Queries of reports, their pictures, and sign-up links."""

from datetime import datetime

from sqlalchemy import Connection, func, insert, select, update

from battleship_app.accounts.reports.tables import ReportedPictureRow, ReportRow, SignUpLinkRow
from battleship_app.core.database.batches import delete_batch
from battleship_app.core.database.tables import table

REPORT, LINK = table(ReportRow), table(SignUpLinkRow)
REPORTED_PICTURE = table(ReportedPictureRow)
_OPEN = REPORT.c.closed_at.is_(None)


def add_report(connection: Connection, report: ReportRow) -> None:
    connection.execute(insert(REPORT), report.model_dump())


def open_reports(connection: Connection, most: int, **wanted: object) -> list[ReportRow]:
    """The newest first."""
    found = select(REPORT).where(_OPEN).filter_by(**wanted).order_by(REPORT.c.sent_at.desc())
    return [ReportRow(**row._mapping) for row in connection.execute(found.limit(most))]


def count_open_reports(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(REPORT).where(_OPEN)) or 0


def closed_reports(connection: Connection, most: int, **wanted: object) -> list[ReportRow]:
    """The one that was closed last is first."""
    found = select(REPORT).where(~_OPEN).filter_by(**wanted).order_by(REPORT.c.closed_at.desc())
    return [ReportRow(**row._mapping) for row in connection.execute(found.limit(most))]


def set_closed_at(connection: Connection, report_id: str, closed_at: datetime | None) -> None:
    connection.execute(update(REPORT).filter_by(id=report_id).values(closed_at=closed_at))


def picture(connection: Connection, tag: str) -> bytes | None:
    return connection.scalar(select(REPORTED_PICTURE.c.webp).filter_by(tag=tag))


def keep_picture(connection: Connection, tag: str, webp: bytes) -> None:
    if picture(connection, tag) is None:
        connection.execute(insert(REPORTED_PICTURE), {"tag": tag, "webp": webp})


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
    in_use = select(REPORT.c.picture).where(REPORT.c.picture.is_not(None))
    return (
        delete_batch(connection, LINK, LINK.c.expires_at < now)
        or delete_batch(connection, REPORT, REPORT.c.closed_at < closed_before)
        or delete_batch(connection, REPORTED_PICTURE, REPORTED_PICTURE.c.tag.not_in(in_use))
    )
