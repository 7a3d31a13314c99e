"""Uploads: whose is read when, and where it is decoded."""

import asyncio
import gc
import subprocess
import sys
import weakref

import psutil
import pytest

from battleship_app.accounts.avatars import avatars, in_subprocess
from battleship_app.accounts.avatars.in_subprocess import make_avatar_in_process
from battleship_app.accounts.avatars.processing import BadPicture, make_avatar
from battleship_app.core.fair_queue import QueueFull
from battleship_app.errors import Refusal
from tests.drivers.pictures import blank_webp, picture_file

on_sqlite = pytest.mark.parametrize("dialect", ["sqlite"])
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It uses Linux's resource limits.")


@on_sqlite
async def test_a_flood_has_two_bodies_read_and_loses_its_place_to_a_newcomer(
    services, sign_up, wait
):
    ann, reading, cut = await sign_up("Ann"), [], asyncio.Event()

    async def stall():
        reading.append(True)
        await cut.wait()
        raise Refusal("That did not arrive whole.")

    uploads = (services.avatars.change(f"account {n % 5}", stall, "flooder") for n in range(70))
    flood = asyncio.gather(*uploads, return_exceptions=True)
    await wait(0)

    await services.avatars.change(ann.account_id, picture_file(), "elsewhere")

    assert len(reading) == 2
    cut.set()
    refused = sum(isinstance(answer, QueueFull) for answer in await flood)
    assert refused == 70 - 2 - avatars.MOST_UPLOADS_QUEUED


@pytest.mark.slow
@on_sqlite
async def test_a_class_at_one_address_uploads_together(services, sign_up, monkeypatch):
    monkeypatch.setattr(avatars, "make_avatar_in_process", make_avatar)
    pupils = [await sign_up(f"Pupil{n}") for n in range(30)]

    uploads = (services.avatars.change(tab.account_id, picture_file(), "school") for tab in pupils)

    assert await asyncio.gather(*uploads, return_exceptions=True) == [None] * 30


@on_sqlite
async def test_a_refused_file_is_freed_without_waiting_for_the_garbage_collector(services, wait):
    class File(bytearray):
        pass

    files = weakref.WeakValueDictionary()

    async def receive():
        return files.setdefault("text", File(b"Dear diary"))

    gc.disable()
    try:
        with pytest.raises(BadPicture, match="not a JPEG"):
            await services.avatars.change("ann", receive)
        services.avatars._threads.shutdown()
        await wait(0)

        assert not files
    finally:
        gc.enable()


def test_the_process_gives_the_same_avatar():
    assert make_avatar_in_process(picture_file()) == make_avatar(picture_file())


@pytest.fixture
def with_each_process(monkeypatch):
    """Does something to each picture's process, before it is given its file."""

    def install(action):
        class Watched(subprocess.Popen):
            def __init__(self, *arguments, **options):
                super().__init__(*arguments, **options)
                action(psutil.Process(self.pid))

        monkeypatch.setattr(subprocess, "Popen", Watched)

    return install


@pytest.mark.slow
@on_linux
@pytest.mark.parametrize("megabytes", [200, 500])
def test_a_picture_that_needs_more_memory_than_there_is_is_not_called_damaged(
    with_each_process, megabytes
):
    with_each_process(lambda process: process.rlimit(psutil.RLIMIT_AS, (megabytes * 2**20,) * 2))

    with pytest.raises(BadPicture, match="too little memory"):
        make_avatar_in_process(blank_webp(7000))
    assert make_avatar_in_process(blank_webp(1000))


@pytest.mark.slow
@on_linux
def test_a_picture_is_refused_before_it_takes_more_than_a_container_has(monkeypatch):
    monkeypatch.setattr(in_subprocess, "free_memory", lambda: 300 * 2**20)

    with pytest.raises(BadPicture, match="too little memory"):
        make_avatar_in_process(blank_webp(7000))
    assert make_avatar_in_process(blank_webp(1000))


@on_linux
@pytest.mark.parametrize(
    ("fault", "cause"),
    [(psutil.Process.kill, "too little memory"), (psutil.Process.terminate, "could not read")],
)
def test_a_process_that_is_killed_costs_that_picture(with_each_process, caplog, fault, cause):
    with_each_process(fault)

    with pytest.raises(BadPicture, match=cause):
        make_avatar_in_process(picture_file().ljust(2**20))

    assert "A picture's process failed" in caplog.text


def test_a_process_that_hangs_is_ended(with_each_process, monkeypatch):
    monkeypatch.setattr(in_subprocess, "TIMEOUT_SECONDS", 0.01)
    hung = []
    with_each_process(lambda process: (process.suspend(), hung.append(process)))

    with pytest.raises(BadPicture, match="took too long"):
        make_avatar_in_process(picture_file())

    assert not hung[0].is_running()
