import asyncio

import pytest
from sqlalchemy import event, insert, text

from battleship_app.core.database.database import Database, StorageFault, Unconfirmed
from battleship_app.core.database.tables import PERSON, ensure_person
from battleship_app.errors import Refusal
from tests.drivers.databases import locked

pytestmark = pytest.mark.both_databases


async def people(database):
    return await database.read(lambda db: sorted(db.scalars(text("SELECT id FROM person"))))


@pytest.mark.parametrize(
    ("dialect", "query", "value"),
    [
        ("sqlite", "PRAGMA journal_mode", "wal"),
        ("sqlite", "PRAGMA synchronous", 2),
        ("sqlite", "PRAGMA foreign_keys", 1),
        ("postgresql", "SHOW synchronous_commit", "on"),
    ],
)
async def test_commits_are_durable_and_keys_are_checked(database, query, value):
    assert await database.write(lambda db: db.scalar(text(query))) == value


async def test_writes_that_wait_together_share_a_commit(database, clock):
    commits = []
    event.listen(database.writer, "commit", commits.append)

    await asyncio.gather(
        *(database.write(lambda db, n=n: ensure_person(db, n, clock.now())) for n in "abc")
    )

    assert (await people(database), len(commits)) == (["a", "b", "c"], 1)


async def test_a_write_that_fails_is_undone_and_spares_the_others(database, clock):
    def fail_halfway(db):
        ensure_person(db, "half", clock.now())
        raise ZeroDivisionError

    answers = await asyncio.gather(
        database.write(lambda db: ensure_person(db, "a", clock.now())),
        database.write(fail_halfway),
        database.write(lambda db: ensure_person(db, "b", clock.now())),
        return_exceptions=True,
    )

    assert isinstance(answers[1], ZeroDivisionError)
    assert await people(database) == ["a", "b"]


async def test_a_refusal_makes_no_other_write_run_twice(database, clock):
    runs, commits = [], []
    event.listen(database.writer, "commit", commits.append)

    def add(db, name):
        runs.append(name)
        ensure_person(db, name, clock.now())
        if name == "refused":
            raise Refusal("No.")

    def add_each(db, names):
        return [add(db, name) for name in names]

    answers = await asyncio.gather(
        *(database.write(lambda db, n=n: add(db, n)) for n in ("a", "refused", "b")),
        database.write_together(add_each, "move"),
        return_exceptions=True,
    )

    assert [isinstance(answer, Refusal) for answer in answers] == [False, True, False, False]
    assert (runs, len(commits)) == (["a", "refused", "b", "move"], 1)
    assert await people(database) == ["a", "b", "move"]


@pytest.mark.parametrize("beside_another_write", [False, True])
@pytest.mark.parametrize("how", ["returned", "raised"])
async def test_one_item_of_many_can_be_refused(database, clock, how, beside_another_write):
    def add_each(db, names):
        for name in set(names) - {"refused"}:
            db.execute(insert(PERSON), {"id": name, "created_at": clock.now()})
        if how == "raised" and "refused" in names:
            raise Refusal("No.")
        return [Refusal("No.") if name == "refused" else name for name in names]

    a, refused, b, *_ = await asyncio.gather(
        *(database.write_together(add_each, name) for name in ("a", "refused", "b")),
        *[database.write(lambda _: None) for _ in range(beside_another_write)],
        return_exceptions=True,
    )

    assert (a, type(refused), b) == ("a", Refusal, "b")
    assert await people(database) == ["a", "b"]


@pytest.mark.parametrize("dialect", ["postgresql"])
async def test_the_options_in_a_url_win_over_ours(game_settings):
    def options(db):
        given = db.connection.driver_connection.info.get_parameters()
        return given["connect_timeout"], db.scalar(text("SHOW lock_timeout"))

    url = game_settings.database_url
    ours = Database(url)
    theirs = Database(f"{url}?connect_timeout=30&options=-c%20lock_timeout%3D4s")

    assert [await each.read(options) for each in (ours, theirs)] == [("3", "2s"), ("30", "4s")]
    ours.close()
    theirs.close()


async def test_a_locked_database_is_named_and_can_still_be_read(database, clock):
    with locked(database):
        with pytest.raises(StorageFault, match="did not happen: the database is locked"):
            await database.write(lambda db: ensure_person(db, "a", clock.now()))
        assert await people(database) == []


async def test_workers_take_turns_so_what_one_has_read_still_holds(game_settings, database, clock):
    def add_one_more(db):
        ensure_person(db, f"number {db.scalar(text('SELECT count(*) FROM person'))}", clock.now())

    async def work(worker):
        for _ in range(10):
            await worker.write(add_one_more)
        worker.close()

    await asyncio.gather(*(work(Database(game_settings.database_url, 20)) for _ in range(3)))

    assert len(await people(database)) == 30


async def test_only_the_databases_own_fault_is_an_outage(database, clock):
    outages = []
    database.outage_observers.append(lambda: outages.append(clock.now()))

    with pytest.raises(StorageFault):
        await database.write(lambda db: db.execute(text("INSERT INTO person VALUES (NULL, NULL)")))
    assert outages == []

    with locked(database), pytest.raises(StorageFault):
        await database.write(lambda db: ensure_person(db, "a", clock.now()))
    assert len(outages) == 1


def cut_off(database, connection):
    number = connection.connection.dbapi_connection.info.backend_pid
    with database.reader.begin() as other:
        other.execute(text(f"SELECT pg_terminate_backend({number}, 5000)"))
        other.detach()  # so that the pool is left with none but the dead


@pytest.mark.parametrize("dialect", ["postgresql"])
async def test_a_connection_from_before_a_restart_is_replaced_unnoticed(database, clock):
    with database.reader.connect() as reading, database.writer.connect() as writing:
        cut_off(database, reading)
        cut_off(database, writing)

    await database.write(lambda db: ensure_person(db, "a", clock.now()))

    assert await people(database) == ["a"]


@pytest.mark.parametrize("dialect", ["postgresql"])
async def test_a_commit_with_no_answer_is_neither_denied_nor_repeated(database):
    tries = []

    with pytest.raises(Unconfirmed):
        await database.write(lambda db: tries.append(cut_off(database, db)))

    assert len(tries) == 1


async def test_settling_waits_for_a_task_however_many_turns_it_takes(database, clock):
    async def dawdle():
        for name in "ab":
            for _ in range(500):
                await asyncio.sleep(0)
            await database.write(lambda db, name=name: ensure_person(db, name, clock.now()))

    task = asyncio.create_task(dawdle())
    await database.settle()

    assert task.done()
