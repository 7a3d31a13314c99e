"""Makes .venv and installs the project into it, unless that is done already.

run.sh, run.bat and test.sh call this. It is written so that even a Python too old
for the game can run it, and say so. `install.py test` adds the test tools.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Battleship needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")

import hashlib
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

target = ".[test]" if sys.argv[1:] == ["test"] else "."
recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.txt"))
wanted = hashlib.sha256(recipe + bytes(ROOT)).hexdigest() + target
stamp = VENV / "installed"

if not (PYTHON.exists() and stamp.exists() and stamp.read_text().startswith(wanted)):
    sys.stdout.write("Installing into .venv. This happens once, and takes a minute or two.\n")
    sys.stdout.flush()
    try:
        if subprocess.call([sys.executable, "-m", "venv", VENV]):
            sys.exit("Python could not make .venv. On Debian and Ubuntu, install python3-venv.")
        if subprocess.call(
            [PYTHON, "-m", "pip", "install", "--quiet", "--no-compile", "-e", target], cwd=ROOT
        ):
            sys.exit("pip could not install the project; its message is above.")
    except KeyboardInterrupt:
        sys.exit(130)
    stamp.write_text(wanted)
