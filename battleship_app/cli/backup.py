"""`battleship backup`."""

from datetime import UTC, datetime
from pathlib import Path

import click

from battleship_app.settings import CannotStart, settings, sqlite_file
from battleship_app.storage.backup import NoBackup, back_up


@click.command()
@click.argument("target", required=False, type=click.Path(path_type=Path))
def backup(target: Path | None) -> None:
    """Copy the SQLite database, even while the game is being played.

    TARGET is a new file, or a folder for a dated one. The default is backups/ in
    the data folder. The copy's path is printed.
    """
    try:
        if (file := sqlite_file(settings().database_url)) is None:
            raise NoBackup("The games are in PostgreSQL: back them up with pg_dump.")
        if target is None or target.is_dir():
            dated = f"battleship-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3"
            target = (target or settings().data_dir / "backups") / dated
        back_up(file, target)
    except (CannotStart, NoBackup) as error:
        raise click.ClickException(str(error)) from error
    click.echo(target)
