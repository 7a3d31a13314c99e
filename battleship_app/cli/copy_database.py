"""`battleship copy-database`."""

from dataclasses import replace

import click

from battleship_app.core.database.data_folder import (
    ServerRunning,
    database_name,
    remember_database,
    require_database,
    serving,
)
from battleship_app.core.database.url import checked_database_url
from battleship_app.core.settings import settings


@click.command()
@click.argument("url")
def copy_database(url: str) -> None:
    """Copy everything into the empty database at URL, and check the copy.

    Stop the server first, and give this its settings. URL is written like
    postgresql://user:password@host/name. The old database is kept, and is
    not served again unless BATTLESHIP_DATABASE_URL names it.
    """
    # Imported here, so that the other commands start without the database's libraries.
    from battleship_app.migrations import copy

    try:
        url = checked_database_url("URL", url.strip())
        copy.check_target(url)
        target = replace(settings(), database_url=url)
        require_database(settings())
        with (
            serving(settings(), alone=True),
            click.progressbar(length=1, label="Copying and checking") as bar,
        ):

            def advance(rows: int, total: int) -> None:
                bar.length = total
                bar.update(rows)

            rows = copy.copy_database(settings().database_url, url, advance)
            remember_database(target)
    except ServerRunning as error:
        raise click.ClickException("A server is using the database: stop it first.") from error
    click.echo(f"{rows:,} rows are in {database_name(target)}, and match the original.")
    click.echo("Set BATTLESHIP_DATABASE_URL to that URL, and start the server.")
