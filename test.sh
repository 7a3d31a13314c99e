#!/bin/sh
# Installs what the checks need, then runs them. Further arguments go to pytest.
#   ./test.sh            lint, and every test that is not marked `release`
#   ./test.sh --quick    the same without `slow` tests, and with Pyright on uncommitted files only
#   ./test.sh --release  only the tests that are marked `release`
set -eu
cd "$(dirname "$0")"
. scripts/python.sh
"$python" scripts/install.py test
unset PYTHONDONTWRITEBYTECODE # or every server that a test starts would compile every library
PATH="$PWD/.venv/bin:$PATH"

install_programs() {
    missing=$(python -m tests.drivers.programs)
    if ! python -m tests.drivers.chromium; then
        if grep -qsx ID=debian /etc/os-release; then
            missing="$missing chromium chromium-headless-shell fonts-liberation"
        else
            playwright install chromium
        fi
    fi
    [ -n "$missing" ] || return 0
    echo "The tests need these programs: $missing"
    command -v apt-get >/dev/null || { echo "Install them, and run this again." >&2; exit 1; }
    [ "$(id -u)" = 0 ] && as_root=env || as_root=sudo
    $as_root apt-get update -qq
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends $missing >/dev/null
}

# Pyright on all files would take more than a minute.
check_changed_types() {
    set -- 'battleship_app/*.py' 'benchmarks/*.py'
    changed=$(git diff --name-only --diff-filter=d HEAD -- "$@" && git ls-files -o --exclude-standard -- "$@")
    [ -n "$changed" ] || { echo "No file has changed since the last commit."; return; }
    # shellcheck disable=SC2086
    pyright $changed
}

# The first argument is the command that checks types, and the others go to pytest.
lint_and_test() {
    check_types=$1
    shift
    ruff check .
    ruff format --check .
    python scripts/biome.py
    lint-imports --no-logo

    # Pyright is slow and uses one core, so it runs beside the tests and reports after them.
    report=$(mktemp)
    trap 'rm -f "$report"' EXIT
    $check_types >"$report" 2>&1 &
    failed=0
    pytest "$@" || failed=1
    wait $! || failed=1
    echo "Pyright:"
    cat "$report"
    return $failed
}

case "${1-}" in
--quick)
    shift
    lint_and_test check_changed_types --numprocesses 2 -m "not slow and not release" "$@"
    ;;
--release)
    shift
    install_programs
    pytest --numprocesses 2 -m release "$@"
    ;;
*)
    install_programs
    # One more than there are cores, since a test often waits for a timer or another process.
    lint_and_test pyright --numprocesses 3 -m "not release" "$@"
    ;;
esac
