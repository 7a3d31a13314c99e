"""The cores and memory that this process may use. A container sees its host's, and gets less."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

import psutil

OWN_GROUPS = Path("/proc/self/cgroup")
GROUPS = Path("/sys/fs/cgroup")

_MEMORY_FILES = (  # the limit, the use, and the part of that which is only cache
    ("memory.max", "memory.current", "inactive_file"),  # cgroup v2
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),  # v1
)


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    for group in _groups("cpu"):
        for files in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):  # v2, v1
            with suppress(OSError, ValueError):  # no such file, or "max"
                quota, period = map(int, _words(group, *files))
                if quota > 0:
                    cores = min(cores, math.ceil(quota / period))
    return cores


def total_memory() -> int:
    """In bytes."""
    return min([psutil.virtual_memory().total, *(limit for limit, _ in _memory_limits())])


def free_memory() -> int:
    """The bytes that can still be taken before the kernel kills something."""
    free = (max(0, limit - used) for limit, used in _memory_limits())
    return min([psutil.virtual_memory().available, *free])


def _memory_limits() -> Iterator[tuple[int, int]]:
    """Each limit that holds for this process, and how much of it is used."""
    for group in _groups("memory"):
        for limit_file, usage_file, cache_name in _MEMORY_FILES:
            with suppress(OSError, ValueError):  # no such file, or "max"
                limit, used = map(int, _words(group, limit_file, usage_file))
                with suppress(OSError, ValueError):
                    counts = _words(group, "memory.stat")
                    used -= int(counts[counts.index(cache_name) + 1])
                yield limit, used


def _groups(controller: str) -> Iterator[Path]:
    """The folders of this process's control group and those above it. Only Linux has any."""
    try:
        lines = OWN_GROUPS.read_text().splitlines()
    except OSError:
        return
    for line in lines:
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            own = PurePosixPath(path.lstrip("/"))
            yield from (GROUPS / controllers / each for each in (own, *own.parents))


def _words(group: Path, *files: str) -> list[str]:
    return [word for file in files for word in (group / file).read_text().split()]
