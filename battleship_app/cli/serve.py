"""`battleship serve`: the production build, on one port."""

import errno
import os
import socket
from pathlib import Path

import click

from battleship_app.frontend.build import built_site
from battleship_app.settings import CannotStart, Settings, settings


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=3000, show_default=True)
@click.option(
    "--host",
    default="0.0.0.0",
    show_default=True,
    help="The address to listen on; 127.0.0.1 keeps the game to this machine.",
)
def serve(port: int, host: str) -> None:
    """Serve the game. The first start builds the pages."""
    # Imported here, so that the other commands start without the database's libraries.
    from battleship_app.storage.migrate import prepare_storage

    try:
        prepare_storage(settings())
        _free_address(host, port)
        site = built_site(click.echo)
        address = _free_address(host, port)  # a build leaves time for it to be taken
    except CannotStart as error:
        raise click.ClickException(str(error)) from error
    shown_host = "localhost" if address in ("0.0.0.0", "::") or ":" in address else host
    click.echo(f"Battleship is at http://{shown_host}:{port} (Ctrl-C stops it)")
    _run(site, address, port, settings())


def _free_address(host: str, port: int) -> str:
    """The host's IP address, if the port is free there. Granian would share a busy one."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return probe.getsockname()[0]
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotStart(f"Port {port} is in use: choose another with --port.") from error
        raise CannotStart(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def _run(site: Path, address: str, port: int, settings: Settings) -> None:
    from granian.constants import Interfaces
    from granian.log import LogLevels
    from granian.server import Server

    os.environ.update(
        # The worker runs in the build's folder, where a relative path would mean something else.
        BATTLESHIP_DATA_DIR=str(settings.data_dir),
        BATTLESHIP_DATABASE_URL=settings.database_url,
        REFLEX_ENV_MODE="prod",
        REFLEX_FRONTEND_PORT=str(port),
        __REFLEX_SKIP_COMPILE="1",
        __REFLEX_MOUNT_FRONTEND_COMPILED_APP="1",
    )
    os.chdir(site)
    Server(
        "battleship_app.battleship_app:app",
        factory=True,
        interface=Interfaces.ASGI,
        address=address,
        port=port,
        log_level=LogLevels.error,
        # Open sockets never finish by themselves, and every move is on disk already.
        workers_kill_timeout=2,
    ).serve()
