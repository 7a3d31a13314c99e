"""The data folder, what it remembers, and which servers may use its database at the same time."""

import os
import secrets
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from battleship_app.core.database.url import (
    ADDRESS_RECORD,
    DATABASE_RECORD,
    OWN_DATABASE,
    remembered,
    sqlite_file,
)
from battleship_app.core.settings import Settings
from battleship_app.errors import CannotStart


class ServerRunning(CannotStart):
    pass


def make_data_folder(settings: Settings) -> None:
    """Raises CannotStart."""
    try:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.data_dir).close()
    except OSError as error:
        advice = "set BATTLESHIP_DATA_DIR to one that can"
        if settings.platform and isinstance(error, PermissionError):
            advice = settings.platform.unwritable_advice
        raise CannotStart(
            f"The data folder {settings.data_dir} cannot be written to ({error.strerror}): "
            f"{advice}."
        ) from error


def make_private(url: str) -> None:
    """Lets only its owner read an SQLite file. A new write-ahead log gets the same mode."""
    if file := sqlite_file(url):
        # An existing file is not opened: closing it would drop this process's locks on it.
        with suppress(OSError):  # if it cannot be made, SQLite says so
            file.touch(mode=0o600, exist_ok=False)
        for part in (file, Path(f"{file}-wal"), Path(f"{file}-shm")):
            with suppress(OSError):  # not there, or another user's
                if part.is_file():
                    part.chmod(part.stat().st_mode & 0o700)


def remember_database(settings: Settings) -> None:
    """Records the database, so that no later start serves another. Raises CannotStart."""
    is_own = sqlite_file(settings.database_url) == settings.data_dir / OWN_DATABASE
    # The default database is recorded without its path, so that the folder can be moved.
    _remember(settings, DATABASE_RECORD, OWN_DATABASE if is_own else database_name(settings))


def remember_address(settings: Settings, address: str) -> None:
    """Records the site's address, for the links that commands print. Raises CannotStart."""
    # A container does not know at which address and port it is published.
    is_unknown = settings.platform and not (settings.public_url or settings.network_url)
    _remember(settings, ADDRESS_RECORD, "" if is_unknown else address)


def require_database(settings: Settings) -> None:
    """Raises CannotStart if there is none, so that a mistyped setting creates no database."""
    if (file := sqlite_file(settings.database_url)) and not file.is_file():
        raise CannotStart(f"There is no database at {file}.")


def database_name(settings: Settings) -> str:
    """Its file or its address, with no user, password or option."""
    if file := sqlite_file(settings.database_url):
        return str(file)
    address = settings.database_url.partition("://")[2].rpartition("@")[2].partition("?")[0]
    return f"PostgreSQL at {address}"


@contextmanager
def serving(settings: Settings, *, alone: bool = False) -> Iterator[None]:
    """Held by a server's first process while it runs. Raises CannotStart.

    Servers may share PostgreSQL unless one must be `alone`, and never share an SQLite file.
    Each locks a file of its own, which the system unlocks however the server ends.
    """
    make_data_folder(settings)
    file = sqlite_file(settings.database_url)
    servers = (file or settings.data_dir / "shared").with_suffix(".servers")
    own = servers / f"{secrets.token_hex(8)}.{'alone' if file or alone else 'shares'}"
    with ExitStack() as held:
        try:
            servers.mkdir(exist_ok=True)
            with FileLock(servers / "starting.lock"):
                others = list(_still_locked(servers))
                if others and any(each.suffix == ".alone" for each in (own, *others)):
                    raise ServerRunning(
                        f"Another server is using {file}: stop it, or set another "
                        "BATTLESHIP_DATA_DIR. Only PostgreSQL can be shared."
                        if file
                        else "The database is being copied: wait until that is done."
                    )
                held.enter_context(FileLock(own))
        except OSError as error:
            raise unwritable(error.filename or servers, error) from error
        if file:
            held.callback(_merge_log, file)
        yield


def unwritable(file: Path | str, error: OSError) -> CannotStart:
    advice = ": give it to this user with chown" if isinstance(error, PermissionError) else ""
    return CannotStart(f"{file} cannot be written to ({error.strerror}){advice}.")


def _remember(settings: Settings, record: str, text: str) -> None:
    if text == (remembered(settings.data_dir, record) or ""):
        return
    file = settings.data_dir / record
    draft = file.with_suffix(f".{secrets.token_hex(4)}.part")
    try:
        with draft.open("w", encoding="utf-8", errors="replace") as written:
            print(text, file=written, flush=True)
            os.fsync(written.fileno())
        draft.replace(file)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise unwritable(file, error) from error


def _still_locked(servers: Path) -> Iterator[Path]:
    """The files of running servers. It deletes those of the others."""
    for file in [*servers.glob("*.alone"), *servers.glob("*.shares")]:
        try:
            with FileLock(file, blocking=False):
                pass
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
