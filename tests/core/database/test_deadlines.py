"""A database that stops answering. Threads wait in real time, so the deadline here is short."""

import asyncio
import threading
import time
from contextlib import ExitStack

import pytest
from sqlalchemy import event, text

from battleship_app.core.database import engines
from battleship_app.core.database.database import READERS, Database, StorageFault, Unconfirmed
from battleship_app.core.database.tables import ensure_person
from tests.core.database.test_database import people
from tests.drivers.databases import without_fsync
from tests.drivers.server import frozen

pytestmark = pytest.mark.both_databases

DEADLINE = 0.8


@pytest.fixture
def hurried(database, game_settings):
    opened = Database(game_settings.database_url, deadline=DEADLINE)
    yield without_fsync(opened)
    opened.close()


def adding(name, clock):
    return lambda db: ensure_person(db, name, clock.now())


async def test_what_was_given_up_never_lands_whether_running_or_queued(hurried, clock):
    begun, answers = threading.Event(), threading.Event()

    def hang(db):
        ensure_person(db, "running", clock.now())
        begun.set()
        answers.wait(20)

    running = asyncio.create_task(hurried.write(hang))
    await asyncio.to_thread(begun.wait)
    faults = await asyncio.gather(
        running, hurried.write(adding("waiting", clock)), return_exceptions=True
    )
    with pytest.raises(StorageFault, match="did not happen"):
        await hurried.write(adding("behind the stuck thread", clock))
    answers.set()
    await hurried.write(adding("afterwards", clock))

    assert all("did not happen: the database is not answering" in str(each) for each in faults)
    assert (await people(hurried), hurried.outage) == (["afterwards"], "")


@pytest.mark.parametrize("dialect", ["sqlite"])
async def test_a_long_queue_that_moves_is_no_outage(hurried):
    await asyncio.gather(
        *(hurried.read(lambda _: time.sleep(DEADLINE / 10)) for _ in range(15 * READERS))
    )

    assert hurried.outage == ""


@pytest.mark.parametrize("dialect", ["postgresql"])
async def test_sessions_that_stay_frozen_use_up_no_thread(hurried, clock):
    with ExitStack() as freezing:
        with ExitStack() as opening:
            for engine in (hurried.writer, *[hurried.reader] * READERS):
                connection = opening.enter_context(engine.connect())
                freezing.enter_context(frozen(engines.session_of(connection)))

        faults = await asyncio.gather(
            hurried.write(adding("given up", clock)),
            *(people(hurried) for _ in range(3 * READERS)),
            return_exceptions=True,
        )
        assert {type(each) for each in faults} == {StorageFault}

        await hurried.write(adding("a", clock))
        assert await people(hurried) == ["a"]


@pytest.mark.parametrize("dialect", ["postgresql"])
async def test_a_commit_that_hangs_is_unconfirmed_and_the_outage_lasts_until_it_lands(
    hurried, clock
):
    def add_with_no_lock(db, names):
        return [db.execute(text("INSERT INTO person VALUES (:n, now())"), {"n": n}) for n in names]

    with ExitStack() as freezing:

        @event.listens_for(hurried.writer, "commit", once=True)
        def freeze(connection):
            freezing.enter_context(frozen(engines.session_of(connection)))

        with pytest.raises(Unconfirmed):
            await hurried.write_together(add_with_no_lock, "late")
        await hurried.write(adding("a", clock))
        with pytest.raises(StorageFault):
            await hurried.probe()
        assert (await people(hurried), bool(hurried.outage)) == (["a"], True)

    async with asyncio.timeout(20):
        while hurried.outage:
            await asyncio.gather(hurried.probe(), return_exceptions=True)
    assert await people(hurried) == ["a", "late"]
