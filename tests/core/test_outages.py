"""One worker, with its background tasks, beside a database that fails."""

import asyncio
import logging
import sqlite3
from contextlib import ExitStack, closing

import pytest
from sqlalchemy import event, text

from battleship_app.core.database import engines
from battleship_app.core.database.database import StorageFault, Unconfirmed
from battleship_app.errors import Refusal
from battleship_app.online.notices.notices import DELAY_SECONDS
from battleship_app.play.match.match_queries import DamagedGame
from tests.core.test_cluster import ANN, BO, begin, next_that
from tests.drivers.databases import WatchedDatabase, locked, without_fsync
from tests.drivers.fleets import NORTH, SOUTH, match_between, save
from tests.drivers.server import frozen


@pytest.fixture
def deadline():
    """In real time, so it is short only in the tests that wait for it."""
    return 120


@pytest.fixture
def database(database, game_settings, deadline):
    hurried = WatchedDatabase(game_settings.database_url, lock_timeout=0.02, deadline=deadline)
    yield without_fsync(hurried)
    hurried.close()


@pytest.fixture
async def running(workers):
    return await workers.start()


@pytest.fixture
def tick(workers):
    return workers.wait


async def test_a_lock_is_charged_to_nobody_though_only_one_move_met_it(
    running, database, tick, caplog
):
    caplog.set_level(logging.INFO, "battleship_app")
    match_id = await begin(running)

    with locked(database):
        with pytest.raises(StorageFault, match="locked"):
            await running.matches.play(ANN, match_id, 2, "B2")
        await tick(31)
        assert (await running.matches.view(ANN, match_id)).seconds_left == 60
    await tick(11)

    assert 50 <= (await running.matches.view(ANN, match_id)).seconds_left <= 51
    assert caplog.messages == [caplog.messages[0], "The database works again."]
    assert "Database fault" in caplog.messages[0]


@pytest.mark.parametrize(("dialect", "deadline"), [("postgresql", 0.8)])
async def test_a_hang_that_only_a_clock_meets_runs_no_clock_out(
    running, workers, postgres, database, clock, tick
):
    match_id = await begin(running)
    await tick(59)

    with frozen(postgres.process.pid):
        clock.advance(seconds=1)
        async with asyncio.timeout(20):
            while not database.outage:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        for _ in range(75):
            clock.advance(seconds=1)
            await asyncio.sleep(0)
    workers.deaf.add(running)  # its lease has run out, and it joins again when time goes on
    await tick(5)

    view = await running.matches.view(ANN, match_id)
    assert (len(view.log), database.outage) == (2, "")
    assert 55 <= view.seconds_left < 60


@pytest.mark.parametrize(("dialect", "deadline"), [("postgresql", 0.8)])
async def test_the_opponent_sees_an_unconfirmed_move_once_it_lands(running, database, tick):
    views = running.match_watch.watch_match(BO, match_id := await begin(running))
    await anext(views)

    with ExitStack() as freezing:

        @event.listens_for(database.writer, "commit", once=True)
        def freeze(connection):
            freezing.enter_context(frozen(engines.session_of(connection)))

        with pytest.raises(Unconfirmed):
            await running.matches.play(ANN, match_id, 2, "B2")
        await tick(3)
        assert (await anext(views)).step == 2
    await tick(5)

    assert (await next_that(views, lambda view: view.step == 3)).phase == "turn"


@pytest.mark.parametrize("dialect", ["sqlite"])
async def test_when_all_is_well_a_running_clock_costs_no_query(running, database, tick):
    await begin(running)
    await tick(DELAY_SECONDS)  # the notice that the invite was accepted
    queries = []
    for engine in (database.reader, database.writer):
        event.listen(engine, "before_cursor_execute", lambda *details: queries.append(details[2]))

    await tick(59 - DELAY_SECONDS)

    assert queries == []


@pytest.mark.parametrize("dialect", ["sqlite"])
async def test_a_command_wakes_watchers_and_leaves_clocks_alone(running, new_worker, tick):
    views = running.match_watch.watch_match(BO, await begin(running))
    await anext(views)
    await tick(19)

    await new_worker().tell_servers()
    await tick(1)

    assert (await asyncio.wait_for(anext(views), 20)).seconds_left == 40


@pytest.mark.parametrize("dialect", ["sqlite"])
async def test_a_ruined_table_shows_in_health_and_once_in_the_log(
    services, game_settings, clock, caplog
):
    file = game_settings.data_dir / "battleship.sqlite3"
    await begin(services)
    assert await services.health.is_ok()
    with closing(sqlite3.connect(file)) as other:
        other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        root = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name='match'"
        page, size = other.execute(root).fetchone()
    with file.open("r+b") as opened:
        opened.seek((page - 1) * size)
        opened.write(b"\xff" * size)

    for _ in range(2):
        clock.advance(seconds=1)
        assert not await services.health.is_ok()

    assert services.health.causes() == ["the database is damaged"]
    assert caplog.messages == ["The database is damaged: database disk image is malformed"]


@pytest.mark.parametrize("dialect", ["sqlite"])
async def test_a_name_that_is_no_text_spoils_one_entry_of_the_list(services, database):
    with database.writer.begin() as db:
        save(db, sound := match_between(NORTH, SOUTH))
        save(db, spoilt := match_between(NORTH, SOUTH))
        db.execute(text("UPDATE match SET name = x'fffe' WHERE id = :id"), {"id": spoilt.id})

    listed = (await anext(services.match_watch.watch_lobby(ANN))).unfinished

    assert {each.match_id: bool(each.view) for each in listed} == {sound.id: True, spoilt.id: False}


@pytest.mark.parametrize("freed_by", ["a player", "the sweep"])
async def test_a_damaged_online_game_is_kept_and_its_players_can_play_again(
    new_worker, database, freed_by
):
    match_id, restarted = await begin(new_worker()), new_worker()
    await database.write(lambda db: db.execute(text("UPDATE seat SET setup = '[{'")))
    with pytest.raises(DamagedGame):
        await restarted.matches.view(ANN, match_id)

    if freed_by == "a player":
        await restarted.matches.reset(ANN, match_id, 0)
    else:
        await restarted.housekeeping.sweep()

    with pytest.raises(Refusal, match="cannot be deleted"):
        await restarted.matches.reset(ANN, match_id, 0)
    assert await database.read(lambda db: db.scalar(text("SELECT count(*) FROM move"))) == 2
    assert (await anext(restarted.match_watch.watch_lobby(ANN))).unfinished == []
    assert await begin(restarted) != match_id
