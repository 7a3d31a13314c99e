"""Two copies of one action, under way at once on two workers."""

import asyncio

import pytest

from battleship_app.core.caller import ActingCaller, Action, Caller
from battleship_app.core.database.actions import Outcome, Repeated
from battleship_app.errors import Refusal
from battleship_app.play.match.new_match import Plan

TAB = Caller("ann", "tab")
BY_HAND = Plan("battleship", {"rules": "tetris"}, by_hand=True)


@pytest.fixture
def acting(clock):
    return lambda number: ActingCaller.of(TAB, Action("page", number, clock.now(), "/{}".format))


async def test_one_copy_starts_a_game_and_the_other_is_told_which(new_worker, acting):
    workers = new_worker(), new_worker()

    started, repeat = await asyncio.gather(
        *(each.matches.start(acting(1), BY_HAND) for each in workers), return_exceptions=True
    )

    started, repeat = (repeat, started) if isinstance(started, Refusal) else (started, repeat)
    assert isinstance(repeat, Repeated)
    assert await workers[1].actions.outcome(acting(1).action) == Outcome(f"/{started.match_id}")
    assert await workers[1].actions.outcome(acting(2).action) is None


async def test_a_fleet_is_dealt_once_and_an_older_action_cannot_follow_a_newer(new_worker, acting):
    one, other = new_worker(), new_worker()
    match_id = (await one.matches.start(TAB, BY_HAND)).match_id
    shown = await one.matches.show_boards(TAB, match_id, -2)

    await asyncio.gather(
        *(each.matches.arrange_at_random(acting(5), match_id, -2) for each in (one, other)),
        return_exceptions=True,
    )
    with pytest.raises(Repeated):
        await one.matches.arrange_at_random(acting(4), match_id, -2)

    assert (await one.matches.view(TAB, match_id)).version == shown.version + 1


async def test_a_refused_action_is_not_recorded(services, acting):
    match_id = (await services.matches.start(TAB, BY_HAND)).match_id

    with pytest.raises(Refusal, match="boards are hidden"):
        await services.matches.arrange_at_random(acting(1), match_id, -2)

    assert await services.actions.outcome(acting(1).action) is None


async def test_a_record_is_swept_after_a_month(services, acting, clock):
    await services.matches.start(tab := acting(1), BY_HAND)
    clock.advance(days=31)

    await services.housekeeping.sweep()

    assert await services.actions.outcome(tab.action) is None
