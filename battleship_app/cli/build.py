"""`battleship build`."""

import click

from battleship_app.frontend.build import built_site
from battleship_app.settings import CannotStart


@click.command()
def build() -> None:
    """Build the pages now, so that `serve` can start at once and offline."""
    try:
        click.echo(f"The pages are in {built_site(click.echo)}")
    except CannotStart as error:
        raise click.ClickException(str(error)) from error
