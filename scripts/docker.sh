# The game in containers, for run.sh --docker. It needs no Python on this machine.
set -eu
fail() {
    echo "$1" >&2
    exit 1
}

while [ $# -gt 0 ]; do
    case $1 in
    --docker) ;;
    --port=*) export BATTLESHIP_PORT="${1#*=}" ;;
    --port)
        [ $# -gt 1 ] || fail "--port needs a number."
        export BATTLESHIP_PORT="$2"
        shift
        ;;
    *) fail "With --docker the only other option is --port, not $1." ;;
    esac
    shift
done

if docker compose version >/dev/null 2>&1; then
    compose="docker compose"
elif docker-compose version >/dev/null 2>&1; then
    compose=docker-compose
else
    fail "--docker needs Docker with Compose 2.24 or newer, and found none on the PATH."
fi
echo "Battleship will be at http://localhost:${BATTLESHIP_PORT:-8000} (Ctrl-C stops it)"
exec $compose --file deploy/compose.yaml up --build
