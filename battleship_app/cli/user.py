"""`battleship user`: what the host can do to an account."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from datetime import timedelta
from typing import TYPE_CHECKING, TypeVar

import click

from battleship_app.core.database.data_folder import require_database
from battleship_app.core.database.url import ADDRESS_RECORD, remembered
from battleship_app.core.settings import settings
from battleship_app.web.urls import sign_up_url

if TYPE_CHECKING:
    from battleship_app.admin.moderation import Moderation

T = TypeVar("T")


@click.group()
def user() -> None:
    """List, ban, rename or help players. NAME is a username or an email.

    Give it the server's settings. A running server follows within seconds.
    """


@user.command()
@click.argument("name")
def ban(name: str) -> None:
    """Log them out, resign their games, and hide them."""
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
    """Change their username, in past games and contests too."""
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
    site = _site()
    token = _run(lambda moderation: moderation.reset_token(name))
    click.echo(f"{site}/reset-password/{token}")


@user.command()
@click.argument("name")
@click.option("--hours", type=click.IntRange(1, 24 * 366), default=24, show_default=True)
def mute(name: str, hours: int) -> None:
    """Stop them from writing, or changing their name or picture, for a time."""
    _run(lambda moderation: moderation.mute(name, timedelta(hours=hours)))
    click.echo(f"{name} is muted.")


@user.command()
@click.argument("name")
def unmute(name: str) -> None:
    """Let them write again."""
    _run(lambda moderation: moderation.unmute(name))
    click.echo(f"{name} can write again.")


@user.command()
@click.argument("name")
@click.option("--remove", is_flag=True, help="Take the page away again.")
def admin(name: str, remove: bool) -> None:
    """Give them the host's page, /admin."""
    _run(lambda moderation: moderation.set_admin(name, not remove))
    click.echo(
        f"{name} is not an admin." if remove else f"{name} can open {_address() or ''}/admin"
    )


@user.command("list")
def list_accounts() -> None:
    """Print every account, the newest first: name, email, date and standing, split by tabs."""
    for account in _run(lambda moderation: moderation.accounts()):
        since = f"{account.created_at:%Y-%m-%d}"
        marks = ", ".join(account.marks)
        click.echo("\t".join([account.profile.username, account.email, since, marks]))


@user.command()
@click.option("--uses", type=int, default=1, show_default=True, help="How many can register by it.")
def sign_up_link(uses: int) -> None:
    """Print a link that registers for a week, though registration is closed."""
    click.echo(_site() + sign_up_url(_run(lambda moderation: moderation.make_sign_up_link(uses))))


def _address() -> str | None:
    return settings().public_url or remembered(settings().data_dir, ADDRESS_RECORD)


def _site() -> str:
    """Where a link leads. Call it before making one, so that a refusal leaves none behind."""
    require_database(settings())
    if address := _address():
        return address
    raise click.ClickException(
        "The site's address is not known: set BATTLESHIP_PUBLIC_URL to the one that players use."
    )


def _run(action: "Callable[[Moderation], Awaitable[T]]") -> T:
    # Imported here, so that the other commands start quickly.
    from battleship_app.admin.moderation import Moderation
    from battleship_app.core.runtime import runtime, service
    from battleship_app.migrations.migrate import prepare_storage
    from battleship_app.worker import Worker

    async def run_and_signal() -> T:
        worker = Worker(runtime())
        async with AsyncExitStack() as afterwards:
            afterwards.push_async_callback(worker.close)
            # Even if the action fails, since it may have changed something first.
            afterwards.push_async_callback(worker.tell_servers)
            return await action(service(Moderation))

    require_database(settings())
    prepare_storage(settings())
    return asyncio.run(run_and_signal())
