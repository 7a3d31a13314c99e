"""People, and where each of their tabs is."""

from datetime import datetime

from sqlalchemy import Connection, delete, exists, select
from sqlmodel import Session, col

from battleship_app.storage.tables import AccountRow, InviteRow, PersonRow, ScreenRow, SeatRow


def enrol(connection: Connection, person_id: str, now: datetime) -> None:
    """Make sure that the person has a row."""
    with Session(connection) as session:
        if session.get(PersonRow, person_id) is None:
            session.add(PersonRow(id=person_id, created_at=now))
            session.flush()


def find_screen(connection: Connection, person_id: str, client_token: str) -> ScreenRow | None:
    with Session(connection) as session:
        return session.get(ScreenRow, (person_id, client_token))


def save_screen(connection: Connection, screen: ScreenRow) -> None:
    enrol(connection, screen.person_id, screen.arrived_at)
    with Session(connection) as session:
        session.merge(screen)
        session.flush()


def sweep(connection: Connection, before: datetime) -> None:
    """Forget tabs that have not moved since `before`, and guests who have nothing else."""
    old = col(ScreenRow.arrived_at) < before
    connection.execute(
        delete(PersonRow).where(
            col(PersonRow.id).in_(select(col(ScreenRow.person_id)).where(old)),
            ~exists().where(col(ScreenRow.person_id) == PersonRow.id, ~old),
            ~exists().where(col(SeatRow.person_id) == PersonRow.id),
            ~exists().where(col(AccountRow.person_id) == PersonRow.id),
            ~exists().where(col(InviteRow.person_id) == PersonRow.id),
        )
    )
    connection.execute(delete(ScreenRow).where(old))
