"""The production build: made once for each state of the source, then reused."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import platformdirs
from filelock import FileLock

from battleship_app.core.database.url import SQLITE
from battleship_app.core.settings import CHECKOUT, PACKAGE
from battleship_app.errors import CannotStart

# A wheel carries these inside the package; Reflex wants them in its working folder.
SITE = CHECKOUT or PACKAGE / "web" / "frontend" / "site"
SITE_PARTS = ("assets", "reflex.lock", "rxconfig.py")
_TOOL_CHOICES = ("REFLEX_DIR", "REFLEX_USE_NPM", "REFLEX_USE_SYSTEM_BUN")


def builds_folder(checkout: Path | None) -> Path:
    # Under OneDrive, Reflex will not use Bun on Windows, and needs a newer Node than most have.
    if checkout and "onedrive" not in str(checkout).lower():
        return checkout / ".build"
    return platformdirs.user_cache_path("battleship", False) / "builds"


BUILDS = builds_folder(CHECKOUT)
EARLIER_BUILDS_KEPT = 3  # during an upgrade, a running server still serves from one


def built_site(say: Callable[[str], None]) -> Path:
    """A Reflex working folder that holds the finished build. Raises CannotStart."""
    folder = BUILDS / _fingerprint()
    finished = folder / "finished"
    if finished.exists():
        return folder
    try:
        BUILDS.mkdir(parents=True, exist_ok=True)
        with FileLock(BUILDS / "build.lock"):
            if not finished.exists():
                say("Building the pages. This happens once, and takes up to a minute…")
                shutil.rmtree(folder, ignore_errors=True)
                builds = sorted(filter(Path.is_dir, BUILDS.iterdir()), key=os.path.getmtime)
                for outdated in builds[:-EARLIER_BUILDS_KEPT]:
                    shutil.rmtree(outdated, ignore_errors=True)
                _build(folder)
                finished.touch()
    except OSError as error:
        raise CannotStart(f"The pages cannot be built in {BUILDS}: {error.strerror}.") from error
    return folder


def _build(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for part in (SITE / name for name in SITE_PARTS):
        if part.is_dir():
            shutil.copytree(part, folder / part.name, dirs_exist_ok=True)
        else:
            shutil.copy(part, folder)
    log = folder / "build.log"
    # No setting reaches the build, so it serves under any, and building opens no real database.
    neutral = {
        name: value
        for name, value in os.environ.items()
        if not name.lstrip("_").startswith(("BATTLESHIP_", "REFLEX_")) or name in _TOOL_CHOICES
    }
    with log.open("w") as output, tempfile.TemporaryDirectory() as data_dir:
        done = subprocess.run(
            [sys.executable, "-m", "reflex", "export", "--frontend-only", "--no-zip"],
            cwd=folder,
            env=neutral
            | {
                "PYTHONUTF8": "1",
                "BATTLESHIP_DATA_DIR": data_dir,
                "BATTLESHIP_DATABASE_URL": f"{SQLITE}{data_dir}/unused.sqlite3",
                "BATTLESHIP_PLATFORM_SETTINGS": "off",
            },
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    if done.returncode != 0:
        raise CannotStart(f"The pages could not be built; {log} says why.")
    shutil.rmtree(folder / ".web" / "node_modules", ignore_errors=True)


def _fingerprint() -> str:
    digest = hashlib.sha256(f"{version('battleship-app')} {version('reflex')}".encode())
    sources = [*PACKAGE.rglob("*.py"), SITE / "rxconfig.py"]
    sources += [*(SITE / "assets").rglob("*.*"), *(SITE / "reflex.lock").glob("*.*")]
    for source in sorted(sources):
        digest.update(source.name.encode() + source.read_bytes())
    return digest.hexdigest()[:16]
