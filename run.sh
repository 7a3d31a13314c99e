#!/bin/sh
# Installs what is missing, then serves the game. Usage: ./run.sh [--docker] [--port N]
set -eu
cd "$(dirname "$0")"
case " $* " in
*" --docker "*) exec sh scripts/docker.sh "$@" ;;
esac
. scripts/python.sh
"$python" scripts/install.py
exec .venv/bin/battleship serve "$@"
