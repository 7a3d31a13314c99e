#!/bin/sh
# Installs what the checks need, then runs them all. Further arguments go to pytest.
# --quick leaves out the tests that need a browser or a server.
set -eu
cd "$(dirname "$0")"
. scripts/python.sh
"$python" scripts/install.py test
unset PYTHONDONTWRITEBYTECODE # or every server that a test starts would compile every library
PATH="$PWD/.venv/bin:$PATH"

lint() {
    ruff check .
    ruff format --check .
    python scripts/biome.py
    lint-imports --no-logo
    pyright
}

if [ "${1-}" = --quick ]; then
    shift
    lint
    exec pytest --numprocesses 2 --dist worksteal -m "not slow" "$@"
fi

missing=$(python -m tests.drivers.programs)
if ! python -m tests.drivers.chromium; then
    if grep -qsx ID=debian /etc/os-release; then
        missing="$missing chromium-headless-shell fonts-liberation"
    else
        playwright install chromium
    fi
fi
if [ -n "$missing" ]; then
    echo "The tests need these programs: $missing"
    command -v apt-get >/dev/null || { echo "Install them, and run this again." >&2; exit 1; }
    [ "$(id -u)" = 0 ] && as_root=env || as_root=sudo
    $as_root apt-get update -qq
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends $missing >/dev/null
fi

lint
pytest --numprocesses 2 --dist worksteal "$@"
