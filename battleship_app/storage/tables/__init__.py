"""The tables. Migrations make them; a test checks that the two agree."""

from sqlalchemy import Table
from sqlmodel import SQLModel

# SQLite can only alter a constraint that has a name.
SQLModel.metadata.naming_convention = {
    "ix": "ix_%(column_0_label)s",
    "uq": "uq_%(table_name)s_%(column_0_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}


def table(row: type[SQLModel]) -> Table:
    """The table behind a model, for statements that need no ORM session."""
    return SQLModel.metadata.tables[str(row.__tablename__)]
