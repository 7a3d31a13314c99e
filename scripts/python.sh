# Sets $python to a Python that is new enough; failing that, to any, which will say what it lacks.
python=
for name in .venv/bin/python python3 python3.14 python3.13 python3.12 python3.11 python; do
    if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        python=$name
        break
    fi
done
python=${python:-$(command -v python3 || command -v python || true)}
if [ -z "$python" ]; then
    echo "Battleship needs Python 3.11 or newer, and found none on the PATH." >&2
    exit 1
fi
