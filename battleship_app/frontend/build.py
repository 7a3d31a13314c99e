"""The production build: made once for each state of the source, then reused."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import platformdirs
from filelock import FileLock

from battleship_app.settings import CHECKOUT, PACKAGE, CannotStart

# A wheel carries these inside the package; Reflex wants them in its working folder.
SITE = CHECKOUT or PACKAGE / "frontend" / "site"
SITE_PARTS = ("assets", "reflex.lock", "rxconfig.py")

BUILDS = (
    CHECKOUT / ".build"
    if CHECKOUT
    else platformdirs.user_cache_path("battleship", False) / "builds"
)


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
                for outdated in filter(Path.is_dir, BUILDS.iterdir()):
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
    with log.open("w") as output:
        done = subprocess.run(
            [sys.executable, "-m", "reflex", "export", "--frontend-only", "--no-zip"],
            cwd=folder,
            env=os.environ | {"PYTHONUTF8": "1"},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    if done.returncode != 0:
        raise CannotStart(f"The pages could not be built; {log} says why.")
    shutil.rmtree(folder / ".web" / "node_modules", ignore_errors=True)


def _fingerprint() -> str:
    digest = hashlib.sha256(version("reflex").encode())
    sources = [*PACKAGE.rglob("*.py"), SITE / "rxconfig.py"]
    sources += [*(SITE / "assets").rglob("*.*"), *(SITE / "reflex.lock").glob("*.*")]
    for source in sorted(sources):
        digest.update(source.name.encode() + source.read_bytes())
    return digest.hexdigest()[:16]
