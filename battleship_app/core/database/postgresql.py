"""Connections to PostgreSQL that never wait for ever. Import it late: its driver is an extra."""

import time
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from typing import Any, LiteralString

import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict

_UNLESS_IN_THE_URL = {
    "connect_timeout": 3,
    # A machine that goes silent is given up after about ten seconds, even in a migration.
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}
_SET_UNLESS_IN_THE_URL = (
    "SELECT set_config(name, %s, false) FROM pg_settings WHERE name = %s AND source <> 'client'"
)


class _Connection(psycopg.Connection):
    """The kernel keeps a frozen server's TCP alive, so only the client can end such a wait."""

    answer_timeout: float | None = None

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        """psycopg waits for every answer here, and resumes `gen` ten times a second meanwhile."""
        if self.answer_timeout:
            gen = self._until(time.monotonic() + self.answer_timeout, gen)
        return super().wait(gen, *args, **kwargs)

    def _until(self, deadline: float, gen: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        try:
            awaited = next(gen)
            while (ready := (yield awaited)) or time.monotonic() < deadline:
                awaited = gen.send(ready)
        except StopIteration as done:
            return done.value
        self.close()
        raise psycopg.OperationalError("no answer in time")


def connect(url: str, lock_timeout: float, answer_timeout: float | None) -> psycopg.Connection:
    """The URL goes to libpq as it is, so it takes every form and option that psql does."""
    options: dict[str, Any] = _UNLESS_IN_THE_URL | conninfo_to_dict(url, client_encoding="utf8")
    connection = _Connection.connect(**options)
    connection.answer_timeout = answer_timeout
    for name, value in (
        ("lock_timeout", f"{max(1, round(lock_timeout * 1000))}ms"),
        # A worker that freezes while it holds the write lock must not block the others for good.
        ("idle_in_transaction_session_timeout", "10s"),
    ):
        connection.execute(_SET_UNLESS_IN_THE_URL, (value, name))
    connection.commit()
    return connection


@contextmanager
def listening(url: str, channel: LiteralString, timeout: float) -> Iterator[psycopg.Connection]:
    """A connection that listens to a channel, whose name is given as an SQL expression."""
    with closing(connect(url, timeout, timeout)) as connection:
        connection.autocommit = True
        [(name,)] = connection.execute(f"SELECT {channel}").fetchall()
        connection.execute(sql.SQL("LISTEN {}").format(sql.Identifier(name)))
        yield connection


def loses_notifications(url: str, timeout: float) -> bool:
    """True behind a pooler in transaction mode, and False if the database cannot be reached."""
    try:
        with (
            listening(url, "'battleship test'", 2 * timeout) as listener,
            closing(connect(url, timeout, timeout)) as sender,
        ):
            sender.execute("SELECT pg_notify('battleship test', '')")
            sender.commit()
            return not list(listener.notifies(timeout=timeout, stop_after=1))
    except psycopg.Error:
        return False
