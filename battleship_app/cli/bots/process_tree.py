"""Ends the processes that a bot has started."""

import ctypes
import sys
from contextlib import suppress

import psutil

PR_SET_CHILD_SUBREAPER = 36
MOST_SWEEPS = 5


def adopt_orphans() -> None:
    """On Linux, a descendant whose parent ends becomes our child, so that we can still find it."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))


def descendants_of(pid: int) -> list[psutil.Process]:
    try:
        return psutil.Process(pid).children(recursive=True)
    except psutil.NoSuchProcess:
        return []


def kill_all(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess, psutil.AccessDenied):
            process.kill()


def kill_own_descendants() -> None:
    """Looks again after each sweep, since a process may start another just before it is killed."""
    for _ in range(MOST_SWEEPS):
        if not (left := psutil.Process().children(recursive=True)):
            return
        kill_all(left)
        psutil.wait_procs(left, timeout=1)
