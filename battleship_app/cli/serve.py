"""`battleship serve` and `battleship build`: the production build, on one port."""

import importlib
import logging
import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import click

from battleship_app.cli.network import EVERY_ADDRESS, free_address, network_address, reserve_port
from battleship_app.core.database.data_folder import database_name, serving
from battleship_app.core.logs import LOGGING
from battleship_app.core.settings import Settings, check_for_serving, settings
from battleship_app.web.frontend.build import built_site

MOST_CONNECTIONS = 20_000
"""For each worker. Granian's default is 1,024 for all workers together."""

_APP = "battleship_app.battleship_app"


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="[default: from the settings, or 3000]")
@click.option(
    "--host",
    default="0.0.0.0",
    show_default=True,
    help="The address to listen on; 127.0.0.1 keeps the game to this machine.",
)
def serve(port: int | None, host: str) -> None:
    """Serve the game. The first start builds the pages."""
    # Imported here, so that the other commands start without the database's libraries.
    from battleship_app.migrations.migrate import ALREADY_PREPARED, prepare_storage

    hold = click.get_current_context().with_resource
    port = port or settings().port
    check_for_serving(settings())
    hold(serving(settings()))
    hold(reserve_port(host, port))
    free_address(host, port)
    prepare_storage(settings())  # before the build, so that a bad database is reported at once
    os.environ[ALREADY_PREPARED] = "1"
    site = built_site(click.echo)
    address = free_address(host, port)  # a build leaves time for it to be taken
    shown_host = "localhost" if address in EVERY_ADDRESS or ":" in address else host
    click.echo(f"Games are kept in {database_name(settings())}")
    click.echo(f"Battleship is at http://{shown_host}:{port} (Ctrl-C stops it)")
    if not (settings().public_url or settings().platform) and (own := _for_friends(address)):
        os.environ["BATTLESHIP_NETWORK_URL"] = settings().network_url or f"http://{own}:{port}"
        click.echo(f"Friends on your network can open {os.environ['BATTLESHIP_NETWORK_URL']}")
    _run(site, address, port, settings())


@click.command()
def build() -> None:
    """Build the pages now, so that `serve` can start at once and offline."""
    click.echo(f"The pages are in {built_site(click.echo)}")


def _for_friends(address: str) -> str | None:
    """The host for a link that works on other machines, when the server listens on `address`."""
    if address in EVERY_ADDRESS:
        return network_address()
    if ip_address(address).is_loopback:
        return None
    return f"[{address}]" if ":" in address else address


def _run(site: Path, address: str, port: int, chosen: Settings) -> None:
    from granian.constants import Interfaces, RuntimeModes
    from granian.log import LogLevels
    from granian.server import Server

    class StopsOnce(Server):  # pyright: ignore[reportGeneralTypeIssues]  # one of two classes
        def signal_handler_interrupt(self, *arguments: object) -> None:
            """Granian's takes a lock, so a second signal in the middle of it would deadlock."""
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, signal.SIG_IGN)
            super().signal_handler_interrupt(*arguments)

    os.environ.update(
        # The worker runs in the build's folder, where a relative path would mean something else.
        BATTLESHIP_DATA_DIR=str(chosen.data_dir),
        BATTLESHIP_DATABASE_URL=chosen.database_url,
        BATTLESHIP_SMTP_CA_FILE=str(chosen.smtp_ca_file or ""),
        REFLEX_ENV_MODE="prod",
        REFLEX_FRONTEND_PORT=str(port),
        __REFLEX_SKIP_COMPILE="1",
        __REFLEX_MOUNT_FRONTEND_COMPILED_APP="1",
    )
    settings.cache_clear()
    os.chdir(site)
    _allow_sockets()
    logging.captureWarnings(True)
    server = StopsOnce(
        f"{_APP}:app",
        factory=True,
        interface=Interfaces.ASGI,
        address=address,
        port=port,
        workers=chosen.workers,
        runtime_mode=RuntimeModes.st,  # the multi-threaded mode may panic at a stop
        backpressure=MOST_CONNECTIONS,
        respawn_failed_workers=True,
        respawn_interval=0,
        log_level=LogLevels.error,
        log_dictconfig=LOGGING,
        workers_kill_timeout=5,
    )
    if multiprocessing.get_start_method() == "fork":
        # Loaded here, the app is shared, and a worker is replaced at once even in an outage.
        importlib.import_module(_APP)
    server.serve()


def _allow_sockets() -> None:
    """Most systems start a program with room for 1,024 open files, and allow far more."""
    if sys.platform != "win32":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
