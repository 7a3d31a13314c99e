"""The pool with real processes."""

import asyncio
import multiprocessing
import os
import signal
import time
from concurrent.futures import BrokenExecutor
from multiprocessing.context import SpawnProcess
from unittest.mock import Mock

import pytest

from battleship_app.core import process_pool
from battleship_app.core.fair_queue import Client
from battleship_app.core.process_pool import ProcessPool


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr(process_pool, "MOST_PROCESSES", 1)
    yield (opened := ProcessPool())
    opened.close()


async def test_a_search_runs_in_another_process_which_is_replaced_if_it_dies(pool):
    first = await pool.run("battleship", os.getpid, client=Client())
    with pytest.raises(BrokenExecutor):
        await pool.run("battleship", os.kill, first, signal.SIGKILL, client=Client())

    assert await pool.run("battleship", os.getpid, client=Client()) not in (first, os.getpid())
    assert first != os.getpid()


async def test_a_retry_during_a_stop_starts_no_process(pool):
    pool.close()

    await asyncio.wait(
        [retry := asyncio.create_task(pool.run("battleship", os.getpid, client=Client()))]
    )

    assert retry.cancelled()


async def test_work_behind_a_cancelled_job_outlives_the_process(pool):
    process = await pool.run("any", os.getpid, client=Client())
    work = [(time.sleep, 60), *((abs, -n) for n in range(1, 8))]
    jobs = [asyncio.create_task(pool.run("any", *each, client=Client())) for each in work]
    for _ in range(5):
        await asyncio.sleep(0)
    jobs.pop(4).cancel()
    for _ in range(5):
        await asyncio.sleep(0)

    os.kill(process, signal.SIGKILL)

    async with asyncio.timeout(60):
        killed, *answers = await asyncio.gather(*jobs, return_exceptions=True)
    assert isinstance(killed, BrokenExecutor)
    assert answers == [1, 2, 3, 5, 6, 7]


async def test_a_process_that_cannot_start_counts_as_one_that_died(pool, monkeypatch):
    with monkeypatch.context() as full:
        full.setattr(SpawnProcess, "start", Mock(side_effect=OSError("Too many open files")))
        with pytest.raises(BrokenExecutor, match="Too many open files"):
            await pool.run("any", abs, -1, client=Client())

    assert await pool.run("any", abs, -1, client=Client()) == 1


async def test_closing_starts_no_process_for_work_that_was_waiting(pool):
    others = set(multiprocessing.active_children())
    await pool.run("any", abs, -1, client=Client())
    running, waiting = (
        asyncio.create_task(pool.run("any", abs, -n, client=Client())) for n in (1, 2)
    )
    for _ in range(2):
        await asyncio.sleep(0)

    pool.close()

    assert await running == 1
    assert waiting.cancelled()
    assert set(multiprocessing.active_children()) <= others
