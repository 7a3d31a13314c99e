"""Runs `make_avatar` in a process of its own, which ends with the picture.

A file of a few bytes can take hundreds of MB to decode. This way the memory is returned at once,
and running out of it, or a crash in a decoder, costs that one picture and never the worker.
Its memory is capped, because Kubernetes kills the whole of a container that takes too much.
"""

import logging
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from battleship_app.accounts.avatars.processing import NO_MEMORY, BadPicture, make_avatar
from battleship_app.core.capacity import free_memory
from battleship_app.core.settings import settings

DECODERS = 2
"""How many of these processes a worker runs at once."""
TIMEOUT_SECONDS = 60

_REFUSED = 3
"""The exit status with which the output is a refusal's words, and not an avatar."""
_KILLED = -9
"""By the kernel, when memory has run out."""

log = logging.getLogger(__name__)


def make_avatar_in_process(file: bytes) -> bytes:
    """Blocks until it is done. Raises BadPicture."""
    try:
        status, output, errors = _run_process(file)
    except subprocess.TimeoutExpired as error:
        raise BadPicture("That picture took too long to read. Choose a smaller one.") from error
    except OSError as error:
        status, output, errors = None, b"", str(error).encode()
    if status == 0:
        return output
    if status == _REFUSED:
        raise BadPicture(output.decode())
    log.warning("A picture's process failed, with status %s: %r", status, errors[-200:])
    raise BadPicture(NO_MEMORY if status == _KILLED else "The server could not read that picture.")


def _run_process(file: bytes) -> tuple[int, bytes, bytes]:
    # Every decoder may start at the same moment, and one share is left for the server.
    share = free_memory() // (DECODERS * settings().workers + 1)
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(share)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},  # a checkout is not installed
    ) as process:
        assert process.stdin
        try:
            # communicate() would write 4 KB at a time, and wait for the GIL after each.
            with suppress(OSError):  # it has ended, and its status says why
                process.stdin.write(file)
            output, errors = process.communicate(timeout=TIMEOUT_SECONDS)
        finally:
            process.kill()
    return process.returncode, output, errors


def _cap_memory(more_bytes: int) -> None:
    if sys.platform == "linux":
        import resource

        most = psutil.Process().memory_info().vms + more_bytes
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY or most < soft:
            resource.setrlimit(resource.RLIMIT_AS, (most, hard))
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")  # the first to be killed


def _main() -> None:
    file = sys.stdin.buffer.read()
    if sys.platform != "win32":
        os.nice(10)  # on a busy machine, people's moves come first
    _cap_memory(int(sys.argv[1]))
    try:
        sys.stdout.buffer.write(make_avatar(file))
    except BadPicture as refusal:
        sys.stdout.buffer.write(str(refusal).encode())
        sys.exit(_REFUSED)


if __name__ == "__main__":
    _main()
