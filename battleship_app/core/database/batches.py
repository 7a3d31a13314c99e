"""Sweeps work in small batches, because every other write waits while one runs."""

from sqlalchemy import ColumnElement, Connection, Table, TextClause, delete, select, tuple_

ROWS_AT_ONCE = 200
MATCHES_AT_ONCE = 20
"""Each takes its seats, its moves and its review with it."""


def delete_batch(
    connection: Connection,
    table: Table,
    *due: ColumnElement[bool] | TextClause,
    most: int = ROWS_AT_ONCE,
) -> bool:
    """Deletes some of the rows that are due. Returns whether more may be left."""
    key = list(table.primary_key)
    some = select(*key).where(*due).limit(most).correlate(None)
    # `due` is checked again, in case another worker changes a row before it is locked.
    return connection.execute(delete(table).where(tuple_(*key).in_(some), *due)).rowcount == most
