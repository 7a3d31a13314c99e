"""Runs `make_avatar` in a process of its own, which ends with the picture.

A file of a few bytes can take hundreds of MB to decode. This way the memory is returned at once,
and running out of it, or a crash in a decoder, costs that one picture and never the worker.
"""

import logging
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from battleship_app.services.accounts.avatar_processing import NO_MEMORY, BadPicture, make_avatar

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
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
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


def _main() -> None:
    file = sys.stdin.buffer.read()
    if sys.platform != "win32":
        os.nice(10)  # on a busy machine, people's moves come first
    if sys.platform == "linux":
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")  # the first to be killed
    try:
        sys.stdout.buffer.write(make_avatar(file))
    except BadPicture as refusal:
        sys.stdout.buffer.write(str(refusal).encode())
        sys.exit(_REFUSED)


if __name__ == "__main__":
    _main()
