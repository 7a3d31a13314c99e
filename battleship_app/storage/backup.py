"""Copying an SQLite database while it is in use."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path


class NoBackup(Exception):
    """Nothing was written. The message is one line and says why."""


def back_up(database: Path, copy: Path) -> None:
    """Writes one snapshot to `copy`, which appears only once it is complete. Raises NoBackup."""
    if not database.is_file():
        raise NoBackup(f"There is no database at {database}.")
    if copy.exists():
        raise NoBackup(f"{copy} exists already, and was left as it is.")
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=copy.parent, prefix=".backup-") as folder:
            draft = Path(folder) / copy.name
            draft.touch(mode=0o600)  # it holds emails, and every fleet
            _copy(database, draft)
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.rename(copy)
    except OSError as error:
        raise NoBackup(f"{copy} cannot be written: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise NoBackup(f"{database} could not be copied: {error}.") from error


def _copy(database: Path, draft: Path) -> None:
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(draft)) as copy:
        source.backup(copy)  # in one step, so that concurrent writes cannot restart it
        copy.execute("PRAGMA journal_mode = DELETE")
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(" ".join(verdict.split()))
