"""`battleship backup`."""

import os
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import click

from battleship_app.core.database.url import sqlite_file
from battleship_app.core.settings import settings


@click.command()
@click.argument("target", required=False, type=click.Path(path_type=Path))
def backup(target: Path | None) -> None:
    """Copy the SQLite database, even while the game is being played.

    TARGET is a new file, or a folder for a dated one. The default is backups/ in
    the data folder. The copy's path is printed.
    """
    if (file := sqlite_file(settings().database_url)) is None:
        raise click.ClickException("The games are in PostgreSQL: back them up with pg_dump.")
    if target is None or target.is_dir():
        dated = f"battleship-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3"
        target = (target or settings().data_dir / "backups") / dated
    _back_up(file, target)
    click.echo(target)


def _back_up(database: Path, copy: Path) -> None:
    """Writes one snapshot to `copy`, which appears only once it is complete."""
    if not database.is_file():
        raise click.ClickException(f"There is no database at {database}.")
    if copy.exists():
        raise click.ClickException(f"{copy} exists already, and was left as it is.")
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
        raise click.ClickException(f"{copy} cannot be written: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise click.ClickException(f"{database} could not be copied: {error}.") from error


def _copy(database: Path, draft: Path) -> None:
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(draft)) as copy:
        source.backup(copy)  # in one step, so that concurrent writes cannot restart it
        copy.execute("PRAGMA journal_mode = DELETE")
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(" ".join(verdict.split()))
