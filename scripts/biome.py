"""Runs Biome, which lints the scripts and stylesheets. `--write` applies its fixes.

It checks the scripts' formatting too. The stylesheets keep a short rule on one line, which Biome
would not.

Biome is installed from npm into the user's cache on first use. Arguments go to `biome check`.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs
from filelock import FileLock

BIOME_VERSION = "2.6.11"
ROOT = Path(__file__).resolve().parent.parent


def install_biome() -> list[str]:
    """The command that runs the pinned Biome. Exits if it cannot be installed."""
    node, npm = shutil.which("node"), shutil.which("npm")
    if node is None or npm is None:
        sys.exit("Biome, which checks assets/, needs Node.js and npm on the PATH.")
    folder = platformdirs.user_cache_path("battleship", False) / f"biome-{BIOME_VERSION}"
    biome = folder / "node_modules" / "@biomejs" / "biome" / "bin" / "biome"
    installed = folder / "installed"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "install.lock"):
        if not (installed.exists() and biome.exists()):
            package = f"@biomejs/biome@{BIOME_VERSION}"
            command = [npm, "install", "--prefix", str(folder), "--no-audit", "--no-fund", package]
            if subprocess.call(command, stdout=subprocess.DEVNULL):
                sys.exit("npm could not install Biome; its message is above.")
            installed.touch()
    return [node, str(biome)]


if __name__ == "__main__":
    check = [*install_biome(), "check", "--error-on-warnings", *sys.argv[1:]]
    sys.exit(subprocess.call(check, cwd=ROOT))
