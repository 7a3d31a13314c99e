import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event, text

from battleship_app.storage.database import StorageFault
from battleship_app.storage.people import enrol


async def people(database):
    return await database.read(lambda db: sorted(db.scalars(text("SELECT id FROM person"))))


@pytest.mark.parametrize(
    ("pragma", "value"), [("journal_mode", "wal"), ("synchronous", 2), ("foreign_keys", 1)]
)
async def test_commits_are_durable_and_keys_are_checked(database, pragma, value):
    assert await database.write(lambda db: db.scalar(text(f"PRAGMA {pragma}"))) == value


async def test_writes_that_wait_together_share_a_commit(database, clock):
    commits = []
    event.listen(database.writer, "commit", commits.append)

    await asyncio.gather(
        *(database.write(lambda db, n=n: enrol(db, n, clock.now())) for n in "abc")
    )

    assert (await people(database), len(commits)) == (["a", "b", "c"], 1)


async def test_a_write_that_fails_is_undone_and_spares_the_others(database, clock):
    def fail_halfway(db):
        enrol(db, "half", clock.now())
        raise ZeroDivisionError

    answers = await asyncio.gather(
        database.write(lambda db: enrol(db, "a", clock.now())),
        database.write(fail_halfway),
        database.write(lambda db: enrol(db, "b", clock.now())),
        return_exceptions=True,
    )

    assert isinstance(answers[1], ZeroDivisionError)
    assert await people(database) == ["a", "b"]


async def test_a_locked_database_is_named_and_can_still_be_read(database, clock):
    with closing(sqlite3.connect(database.writer.url.database)) as other:
        other.execute("BEGIN IMMEDIATE")

        with pytest.raises(StorageFault, match="did not happen: the database is locked"):
            await database.write(lambda db: enrol(db, "a", clock.now()))
        assert await people(database) == []
