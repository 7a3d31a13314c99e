from contextlib import aclosing

import pytest

from battleship_app.core.caller import Caller
from battleship_app.play.match.match_store import NoSuchGame
from battleship_app.play.match.new_match import Plan
from tests.drivers.databases import locked

FIRST, SECOND = Caller("ann", "first"), Caller("ann", "second")


async def look(services, tab, match_id):
    """Open the game's page, and close it again."""
    async with aclosing(services.match_watch.watch_match(tab, match_id)) as views:
        return await anext(views)


@pytest.fixture
async def match_id(services):
    """A game whose boards the first tab was showing until just now."""
    view = await services.matches.start(FIRST, Plan("battleship", {"rules": "tetris"}))
    await look(services, FIRST, view.match_id)
    await services.matches.show_boards(FIRST, view.match_id, 0)
    return view.match_id


async def test_a_tab_keeps_its_phase_through_a_restart(new_worker, clock, match_id):
    clock.advance(days=1)

    assert (await look(new_worker(), FIRST, match_id)).phase == "turn"


@pytest.mark.parametrize(("seconds", "phase"), [(2, "turn"), (6, "handover")])
async def test_a_new_tab_sees_boards_only_if_they_were_just_on_screen(
    services, clock, match_id, seconds, phase
):
    clock.advance(seconds=seconds)

    assert (await look(services, SECOND, match_id)).phase == phase


async def test_coming_from_the_lobby_is_a_hand_over(services, match_id):
    await anext(services.match_watch.watch_lobby(FIRST))

    assert (await look(services, FIRST, match_id)).phase == "handover"


async def test_the_lobby_is_told_of_no_fleet(services, match_id):
    (game,) = (await anext(services.match_watch.watch_lobby(SECOND))).unfinished

    assert game.match_id == match_id
    assert [chart.afloat for chart in game.view.game.charts] == [(), ()]


async def test_a_watcher_hears_of_a_move_and_of_a_reset(services, match_id):
    views = services.match_watch.watch_match(SECOND, match_id)
    await anext(views)

    await services.matches.play(FIRST, match_id, 0, "A1")
    assert (await anext(views)).step == 1

    await services.matches.reset(FIRST, match_id, 1)
    with pytest.raises(NoSuchGame):
        await anext(views)


async def test_a_visit_to_the_lobby_counts_even_if_it_could_not_be_saved(
    services, database, match_id
):
    with locked(database):
        await anext(services.match_watch.watch_lobby(FIRST))

    assert (await look(services, FIRST, match_id)).phase == "handover"
    await services.matches.show_boards(FIRST, match_id, 0)
    assert (await look(services, FIRST, match_id)).phase == "turn"
