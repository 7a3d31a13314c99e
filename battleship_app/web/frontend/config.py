"""Reflex's configuration and JavaScript tools, for `reflex run` and `battleship serve` alike."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

import click
import platformdirs
import reflex as rx
from filelock import FileLock
from reflex.constants import StateManagerMode
from reflex.plugins import SitemapPlugin

from battleship_app.core.database.data_folder import database_name, serving
from battleship_app.core.database.url import sqlite_file
from battleship_app.core.settings import check_for_serving, read_settings
from battleship_app.errors import CannotStart
from battleship_app.web.reflex_compat.same_origin import SameOriginSocket

_ENVIRONMENT = {
    "REFLEX_CHECK_LATEST_VERSION": "false",
    "REFLEX_USE_GRANIAN": "true",  # even if Gunicorn is installed, whose workers we cannot count
    # A silent drop is noticed within the sum of these two.
    "REFLEX_SOCKET_INTERVAL": "8s",
    "REFLEX_SOCKET_TIMEOUT": "10s",
}

BUN_VERSION = "1.4.4"


def reflex_config() -> rx.Config:
    for name, value in _ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    tools: dict[str, Any] = {}
    if not os.environ.get("__REFLEX_SKIP_COMPILE"):
        _use_npm_registry()
        if bun := _install_bun():
            tools["bun_path"] = bun
    config = rx.Config(
        app_name="battleship_app",
        # On disk, States would leave fleets lying about in pickles.
        state_manager_mode=StateManagerMode.MEMORY,
        # reflex_compat drops a State when its socket closes; it must not expire before that.
        redis_token_expiration=365 * 24 * 3600,
        # No CORS headers for anyone. http/origins.py decides who may connect.
        cors_allowed_origins=[],
        default_color_mode="dark",
        frontend_compression_formats=["brotli", "gzip"],
        telemetry_enabled=False,
        show_built_with_reflex=False,
        plugins=[SameOriginSocket()],
        disable_plugins=[SitemapPlugin],
        **tools,
    )
    _guard_reflex_run()  # only now, since the Config loads any .env file
    return config


def _guard_reflex_run() -> None:
    """Holds `reflex run` to the rules of `battleship serve`. Raises CannotStart.

    The configuration is the only code of ours that its first process always runs, and that process
    outlasts every hot reload.
    """
    command = click.get_current_context(silent=True)
    if not command or command.info_name != "run" or command.params.get("frontend_only"):
        return
    if __name__ in command.meta:  # it is loaded more than once, and again in forked processes
        return
    chosen = read_settings(os.environ)
    check_for_serving(chosen)
    workers = os.environ.setdefault("GRANIAN_WORKERS", str(chosen.workers))
    if workers != "1" and sqlite_file(chosen.database_url):
        os.environ["GRANIAN_WORKERS"] = "1"
        click.echo(f"Warning: GRANIAN_WORKERS is {workers}, but SQLite has one worker.", err=True)
    command.meta[__name__] = command.with_resource(serving(chosen))
    click.echo(f"Games are kept in {database_name(chosen)}")


def _use_npm_registry() -> None:
    """Have Bun install from the registry that npm is set up for. Reflex would probe mirrors."""
    npm = shutil.which("npm")
    if npm and not os.environ.get("NPM_CONFIG_REGISTRY"):
        asked = subprocess.run([npm, "config", "get", "registry"], capture_output=True, text=True)
        if asked.returncode == 0:
            os.environ["NPM_CONFIG_REGISTRY"] = asked.stdout.strip()


def _install_bun() -> Path | None:
    """Bun from its makers' npm package, or None with no npm: then Reflex finds or fetches it.

    Left to itself, Reflex fetches Bun's installer from GitHub, which fails wherever only package
    registries can be reached.
    """
    folder = platformdirs.user_cache_path("battleship", False) / f"bun-{BUN_VERSION}"
    bun = folder / "node_modules" / "bun" / "bin" / "bun.exe"  # so named on every system
    installed = folder / "installed"
    if installed.exists() and bun.exists():
        return bun
    if (npm := shutil.which("npm")) is None:
        return None
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "install.lock"):
        command = [npm, "install", "--prefix", str(folder), "--no-audit", f"bun@{BUN_VERSION}"]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode != 0:
            cause = next(iter(done.stderr.strip().splitlines()), "no reason given")
            raise CannotStart(f"npm could not install Bun, which builds the pages: {cause}")
        installed.touch()
    return bun
