"""Gets Reflex its JavaScript tools from the npm registry alone.

Left to itself, Reflex fetches Bun's installer from GitHub and probes public
mirrors, which fails wherever only package registries can be reached.
"""

import os
import shutil
import subprocess
from pathlib import Path

import platformdirs
from filelock import FileLock

from battleship_app.settings import CannotStart

BUN_VERSION = "1.4.4"


def use_npm_registry() -> None:
    """Have Bun install from the registry that npm is set up for."""
    npm = shutil.which("npm")
    if npm and not os.environ.get("NPM_CONFIG_REGISTRY"):
        asked = subprocess.run([npm, "config", "get", "registry"], capture_output=True, text=True)
        if asked.returncode == 0:
            os.environ["NPM_CONFIG_REGISTRY"] = asked.stdout.strip()


def install_bun() -> Path | None:
    """Bun from its makers' npm package, or None with no npm: then Reflex finds or fetches it."""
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
