"""The `battleship` command."""

import click

from battleship_app.cli.advise import advise
from battleship_app.cli.arena import arena
from battleship_app.cli.backup import backup
from battleship_app.cli.copy_database import copy_database
from battleship_app.cli.serve import build, serve
from battleship_app.cli.user import user
from battleship_app.errors import CannotStart, Refusal


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        """Any command may raise these two. Click prints the message, and exits with status 1."""
        try:
            return super().invoke(ctx)
        except (CannotStart, Refusal) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="battleship-app", prog_name="battleship")
def battleship() -> None:
    """Battleship in the browser."""


battleship.add_command(serve)
battleship.add_command(build)
battleship.add_command(backup)
battleship.add_command(copy_database)
battleship.add_command(user)
battleship.add_command(advise)
battleship.add_command(arena)
