import asyncio
from concurrent.futures import BrokenExecutor
from dataclasses import replace

import pytest

from battleship_app.computer.battleship import hiding
from battleship_app.contests.choices import contest_plan
from battleship_app.core.caller import Caller
from battleship_app.core.rate_limit import TooFast
from battleship_app.errors import Refusal
from battleship_app.games.battleship import own_fleets, rulebook
from battleship_app.play.wording.plans import plan_from
from tests.drivers.hunts import UTC, first
from tests.drivers.seating import challenge_game, invited_game
from tests.drivers.social_feed import befriend

ANN, BO = Caller("ann", "tab"), Caller("bo", "tab")
OWN = {"rules": "custom", "size": "7", "fleet": "xxx,xx.xx"}
CROWDED = {"rules": "custom", "size": "6", "fleet": ",".join(["xxxxx"] * 7)}


@pytest.fixture
def slow_work(process_pool, monkeypatch):
    """Lists each draw of a fleet, and each check for room. Outside the pool, one fails."""
    done, in_pool, run = [], [], process_pool._run

    async def run_in_pool(*arguments):
        in_pool.append(True)
        try:
            return await run(*arguments)
        finally:
            in_pool.pop()

    def watched(work):
        def call(*arguments):
            assert in_pool, f"{work.__name__} ran on the event loop"
            done.append(work.__name__)
            return work(*arguments)

        return call

    monkeypatch.setattr(process_pool, "_run", run_in_pool)
    monkeypatch.setattr(own_fleets, "legal_share", watched(own_fleets.legal_share))
    for module in (rulebook, hiding):
        monkeypatch.setattr(module, "random_fleet", watched(module.random_fleet))
    return done


async def test_a_local_games_fleets_are_drawn_in_the_pool(services, slow_work):
    plan = plan_from(OWN | {"opponent": "computer", "placement": "manual"})
    match_id = (await services.matches.start(ANN, plan)).match_id
    await services.matches.arrange_at_random(ANN, match_id, -1)
    await services.matches.ready(ANN, match_id, -1)
    await services.matches.concede(ANN, match_id, 0)
    await services.matches.rematch(ANN, match_id, 0)

    assert slow_work == ["legal_share", *["random_fleet"] * 3]


async def test_so_are_those_of_online_games_and_of_their_clock(services, three, slow_work, wait):
    ann, bo, cy = three
    invited = await invited_game(
        services, ANN, BO, plan_from(OWN | {"placement": "manual", "clock": "on"})
    )
    await wait(120)
    assert (await services.matches.view(ANN, invited)).phase == "turn"

    slow_work.clear()
    await befriend(services, ann, bo)
    await services.matches.concede(
        bo, await challenge_game(services, ann, bo, plan_from({"clock": "on"})), 0
    )
    waits = (services.queue.wait(tab, plan_from({})) for tab in (ann, cy))
    await asyncio.gather(*(first(each, lambda found: found.match_id) for each in waits))

    assert slow_work == ["random_fleet"] * 4


async def test_so_are_those_of_hunts(services, slow_work):
    code = await services.contests.create(ANN, contest_plan(OWN | {"fleets": "3"}))
    await services.contests.close(ANN, code)
    await services.contests.run_again(ANN, code)
    await services.daily.play(ANN, UTC)

    assert slow_work == ["legal_share", *["random_fleet"] * 7]


@pytest.mark.parametrize(
    "begin",
    [
        lambda services: services.matches.start(ANN, plan_from(CROWDED)),
        lambda services: services.invites.create(ANN, plan_from(CROWDED)),
        lambda services: services.contests.create(ANN, contest_plan(CROWDED)),
    ],
    ids=["game", "invite", "contest"],
)
async def test_a_fleet_with_no_room_is_refused_and_past_the_limit_is_not_looked_at(
    services, game_settings, slow_work, begin
):
    with pytest.raises(Refusal, match="too little room"):
        await begin(services)
    for _ in range(game_settings.new_games_per_minute - 1):
        services.limits.new_games.spend(ANN.person_id)
    slow_work.clear()

    with pytest.raises(TooFast, match="new games"):
        await begin(services)

    assert slow_work == []


async def test_moving_ships_while_the_clock_draws_does_not_put_off_the_end_of_placing(
    services, process_pool, monkeypatch, wait
):
    match_id = await invited_game(
        services, ANN, BO, replace(plan_from({}), by_hand=True, clock=True)
    )
    draws, run = asyncio.Semaphore(0), process_pool._run

    async def run_when_let(*arguments):
        await draws.acquire()
        return await run(*arguments)

    monkeypatch.setattr(process_pool, "_run", run_when_let)
    await wait(120)
    await services.matches.arrange(ANN, match_id, -1, {"ship": 1, "heading": 0, "cell": "G7"})

    draws.release()
    await wait(0)

    assert (await services.matches.view(ANN, match_id)).phase == "turn"


async def test_with_no_process_to_draw_in_the_start_is_refused(services, process_pool, monkeypatch):
    async def die(*_):
        raise BrokenExecutor

    monkeypatch.setattr(process_pool, "_run", die)

    with pytest.raises(Refusal, match="could not set the game up"):
        await services.matches.start(ANN, plan_from({}))
    assert await services.matches.start(ANN, plan_from({"game": "connect-four"}))
