"""Against files like those that the kernel shows a container."""

from types import SimpleNamespace

import pytest

from battleship_app.core import capacity, process_pool

MB, GB = 2**20, 2**30


@pytest.fixture
def container(tmp_path, monkeypatch):
    """On a host with 64 cores and 256 GB."""
    host = SimpleNamespace(total=256 * GB, available=200 * GB)
    monkeypatch.setattr("psutil.virtual_memory", lambda: host)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr("os.cpu_count", lambda: 64)
    monkeypatch.setattr(capacity, "OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(capacity, "GROUPS", tmp_path)

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    return write


V2 = {
    "own": "0::/pod/game",
    "pod/game/cpu.max": "max 100000",
    "pod/game/memory.max": "max",
    "pod/game/memory.current": 100 * MB,
    "pod/cpu.max": "150000 100000",
    "pod/memory.max": 512 * MB,
    "pod/memory.current": 300 * MB,
    "pod/memory.stat": f"anon 1\ninactive_file {100 * MB}",
}
V1 = {  # Docker mounts the container's own group at the top
    "own": "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n1:name=systemd:/",
    "cpu,cpuacct/cpu.cfs_quota_us": 150000,
    "cpu,cpuacct/cpu.cfs_period_us": 100000,
    "memory/memory.limit_in_bytes": 512 * MB,
    "memory/memory.usage_in_bytes": 300 * MB,
    "memory/memory.stat": f"inactive_file 1\ntotal_inactive_file {100 * MB}",
}
V1_UNLIMITED = V1 | {"cpu,cpuacct/cpu.cfs_quota_us": -1, "memory/memory.limit_in_bytes": 2**63}


@pytest.mark.parametrize(
    ("files", "cores", "total", "free"),
    [
        (V2, 2, 512 * MB, 312 * MB),
        (V1, 2, 512 * MB, 312 * MB),
        (V1_UNLIMITED, 64, 256 * GB, 200 * GB),
        ({}, 64, 256 * GB, 200 * GB),
    ],
)
def test_a_containers_limits_count_and_not_its_hosts(container, files, cores, total, free):
    container(files)

    found = capacity.usable_cores(), capacity.total_memory(), capacity.free_memory()

    assert found == (cores, total, free)


@pytest.mark.parametrize(
    ("cores", "memory", "workers", "processes"),
    [(64, GB // 2, 1, 1), (64, GB, 1, 2), (64, GB, 2, 1), (1, 8 * GB, 1, 1), (64, 8 * GB, 1, 4)],
)
def test_the_computers_pools_fit(container, monkeypatch, cores, memory, workers, processes):
    container(V2 | {"pod/cpu.max": f"{cores}00000 100000", "pod/memory.max": memory})
    monkeypatch.setattr(process_pool, "settings", lambda: SimpleNamespace(workers=workers))

    assert process_pool._processes() == processes
