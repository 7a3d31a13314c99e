"""Workers that share a real Redis, on time that the test controls."""

import asyncio
from contextlib import aclosing, suppress
from dataclasses import replace
from random import Random

import pytest

from battleship_app.services.caller import Caller
from battleship_app.services.container import Services
from battleship_app.services.play.new_match import Plan
from battleship_app.services.runtime import redis as redis_client
from battleship_app.services.runtime.rate_limit import TooFast
from battleship_app.services.social.social_feed import FeedSubscription
from tests.drivers.programs import Redis
from tests.drivers.server import frozen
from tests.drivers.social_feed import befriend, feed_of

TETRIS = Plan("battleship", {"rules": "tetris"})
ANN, BO = Caller("ann", "tab"), Caller("bo", "tab")

pytestmark = pytest.mark.parametrize("dialect", ["postgresql"])


class Workers:
    def __init__(self, settings, database, clock, process_pool, redis):
        self.redis, self.clock, self.database = redis, clock, database
        self.parts = (
            replace(settings, redis_url=redis.url),
            database,
            clock,
            Random(1),
            process_pool,
        )
        self.running = {}

    async def start(self):
        worker = Services(*self.parts)
        listening = len(self.running) + 1
        self.running[worker] = asyncio.create_task(worker.run_background_tasks())
        await self.until(lambda: self.redis.ask("PUBSUB NUMSUB", "battleship:0")[0][1] == listening)
        await self.wait(1)
        return worker

    async def stop(self, worker, *, killed=False):
        if killed:
            worker.cluster._heartbeat = lambda **_: b""
        self.running[worker].cancel()
        with suppress(asyncio.CancelledError):
            await self.running.pop(worker)
        await worker.close()

    async def wait(self, seconds):
        for _ in range(seconds):
            self.clock.advance(seconds=1)
            await self.database.settle()
            await self.until(self._all_heard)
            await self.database.settle()

    async def until(self, condition):
        async with asyncio.timeout(20):
            while not condition():
                await self.database.read(lambda _: None)

    def _all_heard(self):
        if self.redis.process.poll() is not None:
            return True
        crews = [worker.cluster for worker in self.running]
        return all(
            (one._others | {one._id: one._echo}).get(other._id, [0])[0] == other._sent
            for one in crews
            for other in crews
        )


@pytest.fixture
async def workers(game_settings, database, clock, process_pool, redis):
    workers = Workers(game_settings, database, clock, process_pool, redis)
    yield workers
    for worker in list(workers.running):
        await workers.stop(worker)


@pytest.fixture
async def pair(workers):
    return await workers.start(), await workers.start()


async def begin(worker):
    """Ann is to make the third move."""
    code = await worker.invites.create(ANN, TETRIS)
    match_id = await worker.invites.accept(BO, code, by_hand=False)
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
    for task in one.housekeeping._auto_moves._tasks:
        task.cancel()

    await workers.stop(one, killed=True)
    await workers.wait(75)

    assert two.cluster.is_leader
    assert (await two.matches.view(ANN, match_id)).log[2].by_clock


async def test_with_redis_down_moves_go_on_and_clocks_stand(workers, pair):
    one, two = pair
    views = two.match_watch.watch_match(BO, match_id := await begin(one))
    await anext(views)

    workers.redis.stop()
    await one.matches.play(ANN, match_id, 2, "B2")
    await workers.wait(6)

    await next_that(views, lambda view: view.step == 3)
    await workers.wait(70)
    assert len((await one.matches.view(ANN, match_id)).log) == 3
    assert await one.health.check() == {"database": "ok", "redis": "down"}


async def test_a_redis_that_hangs_is_an_outage_and_holds_up_no_move(
    workers, pair, wait, monkeypatch
):
    monkeypatch.setattr(redis_client, "TIMEOUT_SECONDS", 0.2)
    one, two = pair
    match_id = await begin(one)

    with frozen(workers.redis.process.pid):
        await one.limits.messages.spend("ann")
        await one.matches.play(ANN, match_id, 2, "B2")
        for _ in range(70):
            await wait(1)
        assert await two.health.check() == {"database": "ok", "redis": "down"}
        assert two.health.causes() == ["Redis is out of reach"]

    assert (await one.matches.view(BO, match_id)).seconds_left == 60


async def test_a_command_wakes_watchers_through_redis_and_leaves_clocks_alone(
    workers, pair, tmp_path_factory
):
    await workers.wait(5)
    views = pair[1].match_watch.watch_match(BO, await begin(pair[0]))
    await anext(views)
    await workers.wait(20)
    settings, *parts = workers.parts
    command = Services(replace(settings, data_dir=tmp_path_factory.mktemp("elsewhere")), *parts)

    await command.tell_servers()
    await command.close()

    assert (await asyncio.wait_for(anext(views), 20)).seconds_left == 40


@pytest.mark.parametrize(
    ("rights", "refused"),
    [("resetchannels", "publish on"), ("allchannels -subscribe", "subscribe to")],
)
async def test_a_redis_user_without_the_channel_is_told_why(workers, caplog, rights, refused):
    workers.redis.ask("ACL", "SETUSER", "game", "on", ">secret", "~*", "+@all", *rights.split())
    settings, *parts = workers.parts
    url = settings.redis_url.replace("//:", "//game:")
    worker = Services(replace(settings, redis_url=url), *parts)
    workers.running[worker] = asyncio.create_task(worker.run_background_tasks())
    await workers.until(lambda: "refuses to subscribe" in caplog.text)

    for _ in range(2):
        workers.clock.advance(seconds=1)
        await worker.limits.messages.spend("ann")
        assert await worker.health.check() == {"database": "ok", "redis": "down"}

    cause = f"Redis refuses to {refused} the channel battleship:0"
    assert cause in worker.health.causes()[0]
    assert caplog.text.count(cause) == 1

    workers.redis.ask("ACL", "SETUSER", "game", "allchannels", "+@all")
    async with asyncio.timeout(20):
        while (await worker.health.check())["redis"] != "ok":
            await workers.clock.pass_time(1, workers.database)


async def test_health_follows_a_redis_users_right_to_keys_with_nobody_playing(workers):
    workers.redis.ask("ACL", "SETUSER", "game", "on", ">secret", "allchannels", "+@all")
    settings, *parts = workers.parts
    url = settings.redis_url.replace("//:", "//game:")
    worker = Services(replace(settings, redis_url=url), *parts)
    assert (await worker.health.check())["redis"] == "down"

    workers.redis.ask("ACL", "SETUSER", "game", "~*")
    workers.clock.advance(seconds=1)

    assert (await worker.health.check())["redis"] == "ok"
    await worker.close()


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


async def test_a_limit_is_shared_and_a_worker_keeps_its_own_count_too(workers, pair):
    one, two = (worker.limits.messages for worker in pair)
    for _ in range(5):
        await one.spend("ann@example.org")
    await one.refund("ann@example.org")
    await two.spend("ann@example.org")
    await workers.wait(4)

    for limit in (one, two):
        with pytest.raises(TooFast, match="Try again in 6 s"):
            await limit.spend("ann@example.org")
    assert b"ann" not in b"".join(workers.redis.ask("KEYS", "*"))

    workers.redis.ask("FLUSHALL")
    await one.spend("ann@example.org")
    with pytest.raises(TooFast):
        await one.spend("ann@example.org")


@pytest.mark.slow
async def test_redis_may_be_reached_by_tls(game_settings, database, clock, process_pool):
    with Redis(tls=True) as redis:
        settings = replace(game_settings, redis_url=redis.url)
        worker = Services(settings, database, clock, Random(1), process_pool)

        assert redis.url.startswith("rediss://")
        assert await worker.health.check() == {"database": "ok", "redis": "ok"}
        await worker.close()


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
