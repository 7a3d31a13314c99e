#!/bin/sh
# Installs what is missing, then serves the game. Usage: ./run.sh [--port N]
set -eu
cd "$(dirname "$0")"
. scripts/python.sh
"$python" scripts/install.py
exec .venv/bin/battleship serve "$@"
