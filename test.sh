#!/bin/sh
# Installs what the checks need, then runs them all. Arguments go to pytest.
set -eu
cd "$(dirname "$0")"
. scripts/python.sh
"$python" scripts/install.py test
PATH="$PWD/.venv/bin:$PATH"

if ! python -m tests.drivers.chromium; then
    echo "Installing Chromium for the browser tests."
    if [ "$(id -u)" = 0 ] && grep -qsx ID=debian /etc/os-release; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            chromium-headless-shell fonts-liberation >/dev/null
    else
        playwright install chromium
    fi
fi

ruff check .
ruff format --check .
pyright
lint-imports
pytest --numprocesses 2 "$@"
