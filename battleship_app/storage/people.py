"""People, and the page that each of their tabs is on."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, update
from sqlmodel import col

from battleship_app.storage.batches import ROWS_AT_ONCE, delete_batch
from battleship_app.storage.tables import table
from battleship_app.storage.tables.contests import ContestRow, EntrantRow
from battleship_app.storage.tables.matches import InviteRow, SeatRow
from battleship_app.storage.tables.people import AccountRow, PersonRow, ScreenRow
from battleship_app.storage.tables.results import ResultRow

PERSON, SCREEN = table(PersonRow), table(ScreenRow)

# Built once: these run for every page.
_PERSON = select(PERSON.c.id).where(PERSON.c.id == bindparam("person"))
_THE_TAB = SCREEN.c.person_id == bindparam("person"), SCREEN.c.client_token == bindparam("token")
_SCREEN, _MOVE_SCREEN = select(SCREEN).where(*_THE_TAB), update(SCREEN).where(*_THE_TAB)


def ensure_person(connection: Connection, person_id: str, now: datetime) -> None:
    """Make sure that the person has a row."""
    if connection.scalar(_PERSON, {"person": person_id}) is None:
        connection.execute(insert(PERSON), {"id": person_id, "created_at": now})


def find_screen(connection: Connection, person_id: str, client_token: str) -> ScreenRow | None:
    row = connection.execute(_SCREEN, {"person": person_id, "token": client_token}).first()
    return ScreenRow(**row._mapping) if row else None


def save_screen(connection: Connection, screen: ScreenRow) -> None:
    tab = {"person": screen.person_id, "token": screen.client_token}
    place = {"match_id": screen.match_id, "arrived_at": screen.arrived_at}
    if not connection.execute(_MOVE_SCREEN, tab | place).rowcount:
        ensure_person(connection, screen.person_id, screen.arrived_at)
        connection.execute(insert(SCREEN), screen.model_dump())


def sweep(connection: Connection, before: datetime) -> bool:
    """Forget tabs that have not moved since `before`, and guests who have nothing else."""
    old = col(ScreenRow.arrived_at) < before
    people = list(connection.scalars(select(SCREEN.c.person_id).where(old).limit(ROWS_AT_ONCE)))
    connection.execute(
        delete(PersonRow).where(
            col(PersonRow.id).in_(people),
            ~exists().where(col(ScreenRow.person_id) == PersonRow.id, ~old),
            ~exists().where(col(SeatRow.person_id) == PersonRow.id),
            ~exists().where(col(AccountRow.person_id) == PersonRow.id),
            ~exists().where(col(EntrantRow.person_id) == PersonRow.id),
            ~exists().where(col(ContestRow.maker_id) == PersonRow.id),
            ~exists().where(col(ResultRow.person_id) == PersonRow.id),
            ~exists().where(col(InviteRow.person_id) == PersonRow.id),
        )
    )
    delete_batch(connection, SCREEN, old, SCREEN.c.person_id.in_(people))
    return len(people) == ROWS_AT_ONCE
