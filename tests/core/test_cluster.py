"""Workers that share a real PostgreSQL, on time that the test controls."""

import asyncio
import logging
from contextlib import aclosing

import pytest
from sqlalchemy import event, text

from battleship_app.core.caller import Caller
from battleship_app.errors import Refusal
from battleship_app.play.match.auto_moves import AutoMoves
from battleship_app.play.match.new_match import Plan
from battleship_app.social.feed import FeedSubscription
from tests.drivers.seating import invited_game
from tests.drivers.server import frozen
from tests.drivers.social_feed import befriend, feed_of

TETRIS = Plan("battleship", {"rules": "tetris"}, clock=True)
ANN, BO = Caller("ann", "tab"), Caller("bo", "tab")

pytestmark = pytest.mark.parametrize("dialect", ["postgresql"])


@pytest.fixture
async def pair(workers):
    return await workers.start(), await workers.start()


async def begin(worker):
    """Ann is to make the third move."""
    match_id = await invited_game(worker, ANN, BO, TETRIS)
    for step, tab in enumerate([ANN, BO]):
        await worker.matches.play(tab, match_id, step, "A1")
    return match_id


async def next_that(changes, condition):
    async with asyncio.timeout(20):
        while not condition(change := await anext(changes)):
            pass
    return change


async def test_a_move_a_message_and_a_departure_reach_the_other_worker(pair, sign_up):
    one, two = pair
    match_id = await begin(one)
    views, tables = two.match_watch.watch_match(BO, match_id), two.game_chat.watch(BO, match_id)
    assert (await anext(views)).phase == "waiting"
    assert not (await anext(tables)).opponent_is_here
    ann = (await sign_up("Ann"))._replace(person_id=ANN.person_id)

    async with aclosing(one.game_chat.watch(ann, match_id)) as sitting:
        await anext(sitting)
        await one.matches.play(ann, match_id, 2, "B2")
        await one.game_chat.say(ann, match_id, "Hello")

        assert (await next_that(views, lambda view: view.step == 3)).phase == "turn"
        await next_that(tables, lambda table: table.opponent_is_here and table.chat)
    await next_that(tables, lambda table: not table.opponent_is_here)


async def test_players_who_queue_at_once_on_two_workers_get_one_game_each(pair, sign_up):
    async def found(worker, tab):
        return (await next_that(worker.queue.wait(tab, TETRIS), lambda w: w.match_id)).match_id

    tabs = [await sign_up(f"P{number}") for number in range(8)]

    games = await asyncio.gather(*map(found, pair * 4, tabs))

    assert [games.count(game) for game in games] == [2] * 8


async def test_a_dead_workers_players_leave_the_queue_and_the_game(workers, pair, sign_up):
    one, two = pair
    match_id, cy, di = await begin(two), await sign_up("Cy"), await sign_up("Di")
    on_one = one.queue.wait(cy, TETRIS), one.game_chat.watch(ANN, match_id)
    await asyncio.gather(*map(anext, on_one))
    tables = two.game_chat.watch(BO, match_id)
    await next_that(tables, lambda table: table.opponent_is_here)

    await workers.stop(one, killed=True)
    await workers.wait(12)

    assert not (await anext(tables)).opponent_is_here
    assert (await anext(two.queue.wait(di, TETRIS))).match_id is None


async def test_a_worker_that_starts_later_learns_who_is_there(workers):
    one = await workers.start()
    sitting = one.game_chat.watch(ANN, match_id := await begin(one))
    await anext(sitting)

    two = await workers.start()

    await next_that(two.game_chat.watch(BO, match_id), lambda table: table.opponent_is_here)


@pytest.mark.parametrize("dies", [False, True])
async def test_a_timeout_waits_to_hear_that_every_worker_was_up(workers, pair, dies):
    one, two = pair
    await workers.wait(5)
    match_id = await begin(one)
    await workers.wait(58)

    if dies:
        await workers.stop(two, killed=True)
    await workers.wait(20)

    assert len((await one.matches.view(ANN, match_id)).log) == (2 if dies else 3)


async def test_one_worker_leads_and_another_takes_over_its_clocks(workers, pair):
    assert sorted(worker.cluster.is_leader for worker in pair) == [False, True]
    one, two = sorted(pair, key=lambda worker: not worker.cluster.is_leader)
    match_id = await begin(one)
    for task in one.runtime.service(AutoMoves)._tasks:
        task.cancel()

    await workers.stop(one, killed=True)
    await workers.wait(75)

    assert two.cluster.is_leader
    assert (await two.matches.view(ANN, match_id)).log[2].by_clock


def listeners(database):
    """The processes of PostgreSQL that listen for the workers, the newest first."""
    found = (
        "SELECT pid FROM pg_stat_activity WHERE query LIKE 'LISTEN%' "
        "AND datname = current_database() ORDER BY backend_start DESC"
    )
    with database.reader.begin() as db:
        return db.scalars(text(found)).all()


async def test_a_move_is_told_by_its_own_commit(workers, new_worker):
    """The worker that saves it is on no channel, as if it had died right after the commit."""
    two, dying = await workers.start(), new_worker()
    match_id = await begin(dying)
    await workers.wait(5)
    views = two.match_watch.watch_match(BO, match_id)
    await anext(views)

    await dying.matches.play(ANN, match_id, 2, "B2")

    assert (await next_that(views, lambda view: view.step == 3)).phase == "turn"


async def test_a_crowd_that_no_notification_could_hold_is_learnt_whole(workers):
    one, people = await workers.start(), {f"Zoë {number:032}" for number in range(1000)}
    for person in people:
        one.cluster._presence.enter("hall", person, person)

    two = await workers.start()

    assert two.cluster._presence.people("hall") == people


async def test_a_killed_listen_loses_no_move_and_is_charged_to_nobody(
    workers, pair, database, caplog
):
    caplog.set_level(logging.INFO, "battleship_app")
    one, two = pair
    views = two.match_watch.watch_match(BO, match_id := await begin(one))
    await workers.wait(5)
    await anext(views)

    with database.reader.begin() as db:
        db.execute(text(f"SELECT pg_terminate_backend({listeners(database)[0]})"))
    await workers.until(lambda: two.cluster.is_cut_off)
    await one.matches.play(ANN, match_id, 2, "B2")
    assert not await two.health.is_ok()
    assert two.health.causes() == ["the database's notifications do not arrive"]
    workers.clock.advance(seconds=1)
    await workers.wait(4)

    assert (await next_that(views, lambda view: view.step == 3)).phase == "turn"
    assert (await one.matches.view(BO, match_id)).seconds_left == 56
    assert await two.health.is_ok()
    assert len(caplog.messages) == 2
    assert caplog.messages[1] == "PostgreSQL's notifications work again."


@pytest.mark.parametrize(("others", "seconds"), [(1, 10), (0, 30)])
async def test_a_listen_that_hangs_is_replaced_and_is_charged_to_nobody(
    workers, database, new_worker, others, seconds
):
    for _ in range(others):
        await workers.start()
    deaf = await workers.start()
    match_id = await begin(deaf)
    await workers.wait(5)
    views = deaf.match_watch.watch_match(BO, match_id)
    await anext(views)

    with frozen(listeners(database)[0]):
        workers.deaf.add(deaf)
        await new_worker().matches.play(ANN, match_id, 2, "B2")
        waited = 0
        while not deaf.cluster.is_cut_off:
            assert (waited := waited + 1) < seconds
            await workers.wait(1)
        workers.deaf.clear()
        workers.clock.advance(seconds=1)
        await workers.wait(3)

        await next_that(views, lambda view: view.step == 3)
        for worker in workers.running:
            assert (await worker.matches.view(BO, match_id)).seconds_left == 57


async def test_a_lone_idle_worker_asks_the_database_three_times_a_minute(workers, database):
    worker = await workers.start()
    await workers.wait(5)
    queries = []
    for engine in (database.reader, database.writer, worker.cluster._channel._engine):
        event.listen(engine, "before_cursor_execute", lambda *details: queries.append(details))

    await workers.wait(60)

    renewals = [each for each in queries if "renewal" in str(each[3])]
    assert len(renewals) == 3
    assert all("pg_notify" in each[2] or "alembic_version" in each[2] for each in queries)


async def test_a_worker_learns_of_a_newer_schema_when_the_new_release_joins(workers, database):
    old = await workers.start()
    assert not old.cluster.schema_is_newer.is_set()

    with database.writer.begin() as db:
        db.execute(text("UPDATE alembic_version SET version_num = 'x' || version_num"))
    try:
        await workers.start()
    finally:
        with database.writer.begin() as db:
            db.execute(text("UPDATE alembic_version SET version_num = substr(version_num, 2)"))

    assert old.cluster.schema_is_newer.is_set()


async def test_a_command_wakes_watchers_and_leaves_clocks_alone(workers, pair, new_worker):
    await workers.wait(5)
    views = pair[1].match_watch.watch_match(BO, await begin(pair[0]))
    await workers.wait(20)
    await anext(views)
    command = new_worker()

    await command.tell_servers()
    await command.close()

    assert (await asyncio.wait_for(anext(views), 20)).seconds_left == 40


async def test_a_command_says_when_it_could_not_tell_the_servers(services, postgres):
    with frozen(postgres.process.pid), pytest.raises(Refusal, match="could not be told"):
        await services.tell_servers()


async def test_a_session_that_ends_on_one_worker_is_outdated_on_the_other(workers, pair, sign_up):
    one, two = pair
    session_id = (await sign_up("Ann")).client_token
    outdated = asyncio.create_task(
        two.sessions.wait_until_outdated(session_id, await two.sessions.account(session_id))
    )
    await workers.wait(5)
    assert not outdated.done()

    await one.sessions.end(session_id)

    await asyncio.wait_for(outdated, 20)


async def test_a_friend_on_a_killed_worker_is_offline_well_within_40_seconds(
    workers, pair, services, three
):
    (one, other), (ann, bo, _) = pair, three
    await befriend(services, ann, bo)
    tab = other.social_feed.watch(bo, FeedSubscription())
    await anext(tab)
    await workers.wait(1)
    assert (await feed_of(one, ann)).online == {bo.account_id}

    await workers.stop(other, killed=True)
    await workers.wait(12)

    assert (await feed_of(one, ann)).online == set()
