"""The data folder, and which servers may use its database at the same time."""

import secrets
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from battleship_app.settings import SQLITE, CannotStart, Settings


class ServerRunning(CannotStart):
    pass


def make_data_folder(settings: Settings) -> None:
    """Raises CannotStart."""
    try:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.data_dir).close()
    except OSError as error:
        raise CannotStart(
            f"The data folder {settings.data_dir} cannot be written to ({error.strerror}): "
            "set BATTLESHIP_DATA_DIR to one that can."
        ) from error


def require_database(settings: Settings) -> None:
    """So that a command with a mistyped setting does not make a new one. Raises CannotStart."""
    if (file := _sqlite_file(settings)) and not file.is_file():
        raise CannotStart(f"There is no database at {file}.")


def database_name(settings: Settings) -> str:
    """Its file or its address, with no user, password or option."""
    if file := _sqlite_file(settings):
        return str(file)
    address = settings.database_url.partition("://")[2].rpartition("@")[2].partition("?")[0]
    return f"PostgreSQL at {address}"


@contextmanager
def serving(settings: Settings) -> Iterator[None]:
    """Held by a server's first process while it runs. Raises CannotStart.

    Servers learn of each other's moves through Redis, so only those that have it may share.
    Each locks a file of its own, which the system unlocks however the server ends.
    """
    make_data_folder(settings)
    file = _sqlite_file(settings)
    servers = (file or settings.data_dir / "postgresql").with_suffix(".servers")
    own = servers / f"{secrets.token_hex(8)}.{'shares' if settings.redis_url else 'alone'}"
    with ExitStack() as held:
        try:
            servers.mkdir(exist_ok=True)
            with FileLock(servers / "starting.lock"):
                running = {each.suffix for each in _still_locked(servers)}
                if running and running | {own.suffix} != {".shares"}:
                    raise ServerRunning(
                        f"Another server is using {file or settings.data_dir}: stop it, "
                        "set another BATTLESHIP_DATA_DIR, or give both BATTLESHIP_REDIS_URL."
                    )
                held.enter_context(FileLock(own))
        except OSError as error:
            raise CannotStart(f"{servers} cannot be written to: {error.strerror}.") from error
        if file:
            held.callback(_merge_log, file)
        for warning in settings.warnings:
            print(f"Warning: {warning}", file=sys.stderr)
        yield


def _sqlite_file(settings: Settings) -> Path | None:
    url = settings.database_url
    return Path(url.removeprefix(SQLITE)) if url.startswith(SQLITE) else None


def _still_locked(servers: Path) -> Iterator[Path]:
    """The files of running servers. It deletes those of the others."""
    for file in [*servers.glob("*.alone"), *servers.glob("*.shares")]:
        try:
            FileLock(file).acquire(blocking=False).lock.release()
        except Timeout:
            yield file
        else:
            file.unlink(missing_ok=True)


def _merge_log(file: Path) -> None:
    """Moves SQLite's write-ahead log into the file, even if a worker had to be killed."""
    if not (log := Path(f"{file}-wal")).exists():
        return
    with suppress(sqlite3.Error), closing(sqlite3.connect(file, timeout=2)) as connection:
        _, written, merged = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if written == merged >= 0:
            return
    print(f"The latest changes are still in {log}: keep it with the database.", file=sys.stderr)
