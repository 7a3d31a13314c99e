"""Copies every row of one database into an empty one, all or nothing."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, MetaData, Row, Table, func, insert, inspect, select
from sqlalchemy.exc import StatementError

from battleship_app.core.database import engines
from battleship_app.core.database.data_folder import make_private
from battleship_app.errors import CannotStart
from battleship_app.migrations.every_table import TABLES
from battleship_app.migrations.migrate import LOCK_TIMEOUT_SECONDS, migrate

ROWS_AT_ONCE = 500

Progress = Callable[[int, int], None]
"""Gets the number of rows just done, and the total. Each counts twice: copied, and checked."""


class NoCopy(CannotStart):
    """No row was copied. The message is one line and says why."""


def check_target(url: str) -> None:
    """Raises CannotStart, unless it can be reached and is empty."""
    engines.require_driver(url)
    make_private(url)
    with _naming("The target cannot be used"), _transaction(url, writes=False) as target:
        _require_empty(target)


def copy_database(source_url: str, target_url: str, progress: Progress) -> int:
    """Call `check_target` first, since both are migrated. Returns the number of rows.

    Raises CannotStart.
    """
    for url in (source_url, target_url):
        migrate(url)
    with (
        _naming("The copy failed"),
        _transaction(source_url, writes=False) as source,
        _transaction(target_url, writes=True) as target,
    ):
        total = sum(source.scalar(select(func.count()).select_from(each)) or 0 for each in TABLES)
        engines.acquire_write_lock(target)
        _require_empty(target)
        for table in TABLES:
            with _naming(f"The table {table.name} could not be copied"):
                _copy_table(source, target, table, lambda rows: progress(rows, 2 * total))
    return total


def _copy_table(
    source: Connection, target: Connection, table: Table, advance: Callable[[int], None]
) -> None:
    written = read_back = 0
    for rows in _batches(source, table):
        target.execute(insert(table), [row._asdict() for row in rows])
        written += _checksum(rows)
        advance(len(rows))
    for rows in _batches(target, table):
        read_back += _checksum(rows)
        advance(len(rows))
    if read_back != written:
        raise NoCopy(f"The table {table.name} did not read back as it was written.")
    engines.continue_numbering(target, table)


def _batches(connection: Connection, table: Table) -> Iterator[Sequence[Row[Any]]]:
    streamed = select(table).execution_options(yield_per=ROWS_AT_ONCE)
    return connection.execute(streamed).partitions()


def _checksum(rows: Sequence[Row[Any]]) -> int:
    """A sum, because the two databases give the rows in different orders."""
    return sum(int.from_bytes(hashlib.sha256(ascii(tuple(row)).encode()).digest()) for row in rows)


def _require_empty(target: Connection) -> None:
    """Our own tables may be there, as a failed copy leaves them."""
    ours = {table.name for table in TABLES}
    for name in set(inspect(target).get_table_names()) - {"alembic_version"}:
        any_row = select(1).select_from(Table(name, MetaData())).limit(1)
        if name not in ours or target.scalar(any_row):
            raise NoCopy(f"The target is not empty (see its table {name}), and was left as it is.")


@contextmanager
def _transaction(url: str, *, writes: bool) -> Iterator[Connection]:
    engine = engines.open_engine(url, writes=writes, lock_timeout=LOCK_TIMEOUT_SECONDS)
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


@contextmanager
def _naming(what_failed: str) -> Iterator[None]:
    try:
        yield
    except (StatementError, ValueError, TypeError) as error:  # or a damaged value
        raise NoCopy(f"{what_failed}: {engines.first_line(error).rstrip('.')}.") from error
