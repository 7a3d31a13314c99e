"""However much has expired, each transaction of a sweep is small, and one sweep does it all."""

from datetime import timedelta
from itertools import pairwise

from sqlalchemy import event, func, insert, select

from battleship_app.accounts.account_queries import SESSION
from battleship_app.contests.contest_queries import CONTEST
from battleship_app.core.database.batches import MATCHES_AT_ONCE, ROWS_AT_ONCE
from battleship_app.core.database.tables import PERSON
from battleship_app.play.match.match_queries import MATCH
from battleship_app.play.match.screens import SCREEN
from tests.drivers.full_contests import FLEETS, full_rounds


def count(connection, table):
    return connection.scalar(select(func.count()).select_from(table))


async def deleted_by_each_commit(services, database, table):
    counts = [await database.read(lambda db: count(db, table))]

    def note(connection):
        counts.append(count(connection, table))

    event.listen(database.writer, "commit", note)
    await services.housekeeping.sweep()
    return [before - after for before, after in pairwise(counts)]


async def test_old_contests(services, database, clock):
    people, rounds = [f"player {number}" for number in range(10)], 6
    await full_rounds(services, database, people, rounds)
    clock.advance(days=367)

    deleted = await deleted_by_each_commit(services, database, MATCH)

    assert (max(deleted), sum(deleted)) == (MATCHES_AT_ONCE, len(people) * rounds * FLEETS + 1)
    assert await database.read(lambda db: count(db, CONTEST)) == 0


async def test_guests_who_only_visited(services, database, clock):
    guests, then = [f"guest {number}" for number in range(2 * ROWS_AT_ONCE + 1)], clock.now()
    screens = [{"person_id": each, "client_token": "tab", "arrived_at": then} for each in guests]
    with database.writer.begin() as connection:
        connection.execute(insert(PERSON), [{"id": each, "created_at": then} for each in guests])
        connection.execute(insert(SCREEN), screens)
    clock.advance(days=31)

    deleted = await deleted_by_each_commit(services, database, PERSON)

    assert (max(deleted), sum(deleted)) == (ROWS_AT_ONCE, len(guests))


async def test_expired_sessions(services, database, clock, sign_up):
    await sign_up("Ann")
    with database.writer.begin() as connection:
        valid = dict(connection.execute(select(SESSION)).one()._mapping)
        expired = valid | {"expires_at": clock.now() - timedelta(seconds=1)}
        copies = [expired | {"id": str(number)} for number in range(2 * ROWS_AT_ONCE + 1)]
        connection.execute(insert(SESSION), copies)

    deleted = await deleted_by_each_commit(services, database, SESSION)

    assert (max(deleted), sum(deleted)) == (ROWS_AT_ONCE, len(copies))
