"""A copy of the project that a test may change, and a server for it."""

import shutil
from pathlib import Path

from tests.drivers.server import BIN, ROOT, Server


def copy_checkout(folder: Path) -> Path:
    for name in ("assets", "battleship_app", "reflex.lock"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("rxconfig.py", "requirements.txt", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


def add_manual_page(checkout: Path) -> None:
    package = checkout / "battleship_app"
    shutil.copy(ROOT / "tests/web/reflex_compat/manual_page.py", package)
    with (package / "battleship_app.py").open("a") as app:
        app.write("from battleship_app import manual_page\nmanual_page.add_to(app)\n")


def backend_of(checkout: Path) -> Server:
    """With no pages, so nothing has to be built."""
    server = Server(checkout, REFLEX_ENV_MODE="prod", __REFLEX_SKIP_COMPILE="1")
    server.command = [BIN / "granian", "--interface=asgi", "--factory", "--host=127.0.0.1"]
    server.command += [f"--port={server.port}", "battleship_app.battleship_app:app"]
    return server
