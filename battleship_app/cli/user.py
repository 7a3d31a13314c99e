"""`battleship user`: what the host can do to an account."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from battleship_app.errors import Refusal
from battleship_app.settings import SQLITE, CannotStart, settings

if TYPE_CHECKING:
    from battleship_app.services.accounts.moderation import Moderation

T = TypeVar("T")


@click.group()
def user() -> None:
    """Ban, rename or help a player. NAME is a username or an email.

    Give it the server's settings. A running server follows within seconds.
    """


@user.command()
@click.argument("name")
def ban(name: str) -> None:
    """Log them out, resign their game, and hide them."""
    _run(lambda moderation: moderation.ban(name))
    click.echo(f"{name} is banned.")


@user.command()
@click.argument("name")
def unban(name: str) -> None:
    """Let them back in, with their friends and ratings."""
    _run(lambda moderation: moderation.unban(name))
    click.echo(f"{name} can log in again.")


@user.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Change their username, in past games too."""
    _run(lambda moderation: moderation.rename(name, new_name))
    click.echo(f"{name} is now {new_name}.")


@user.command()
@click.argument("name")
def remove_picture(name: str) -> None:
    """Replace their picture with the default one."""
    _run(lambda moderation: moderation.remove_picture(name))
    click.echo(f"{name} has no picture now.")


@user.command()
@click.argument("name")
def reset_link(name: str) -> None:
    """Print a link that sets a new password, once, within an hour."""
    token = _run(lambda moderation: moderation.reset_token(name))
    click.echo(f"{settings().public_url or 'http://localhost:3000'}/reset-password/{token}")


def _run(action: "Callable[[Moderation], Awaitable[T]]") -> T:
    # Imported here, so that the other commands start quickly.
    from battleship_app.services.container import services
    from battleship_app.storage.migrate import prepare_storage

    async def run_and_signal() -> T:
        try:
            return await action(services().moderation)
        finally:
            await services().tell_servers()  # an action that failed may have done a part
            await services().close()

    try:
        url = settings().database_url
        if url.startswith(SQLITE) and not Path(file := url.removeprefix(SQLITE)).is_file():
            raise CannotStart(f"There is no database at {file}.")
        prepare_storage(settings())
        return asyncio.run(run_and_signal())
    except (CannotStart, Refusal) as error:
        raise click.ClickException(str(error)) from error
