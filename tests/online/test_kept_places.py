"""A place in a queue that is kept from another page: its holder is called, and never paired."""

from dataclasses import replace

import pytest

from battleship_app.core.caller import Caller
from battleship_app.online.queue.queue import NoPlace
from battleship_app.online.seating import BackToQueue
from battleship_app.play.match.new_match import Plan

TETRIS = Plan("battleship", {"rules": "tetris"})
CLASSIC = Plan("battleship", {"rules": "classic"})


@pytest.fixture
def queue(services, opened):
    return lambda tab, plan=TETRIS: opened(services.queue.wait(tab, plan))


@pytest.fixture
def leave(services, wait):
    async def leave_page(tab, page, **how):
        await services.queue.leave(tab, **how)
        await page.close()
        await wait(1)

    return leave_page


@pytest.fixture
def keep(services, opened, queue, leave):
    async def keep_place(tab, plan=TETRIS):
        """Returns another page of theirs."""
        await leave(tab, await queue(tab, plan), keep_place=True)
        await opened(services.pending_games.watch(tab))
        return await opened(services.queued_players.watch_own(tab))

    return keep_place


def callers(page):
    return [call.name for call in page.shown.calls]


def listed(page):
    return [(each.player.username, each.is_elsewhere) for each in page.shown]


async def test_a_place_outlasts_a_caller_who_leaves_and_then_leads_to_a_game(
    services, three, opened, queue, leave, keep
):
    ann, bo, cy = three
    lobby = await opened(services.queued_players.watch(Caller("guest", "tab")))
    elsewhere = await keep(ann, replace(TETRIS, by_hand=True))
    assert (listed(lobby), callers(elsewhere)) == ([("Ann", True)], [])

    bos = await queue(bo)
    assert (bos.shown.match_id, callers(elsewhere)) == (None, ["Bo"])
    await leave(bo, bos)
    assert (len(elsewhere.shown.kept), callers(elsewhere)) == (1, [])
    cys = await queue(cy)
    assert callers(elsewhere) == ["Cy"]
    assert elsewhere.shown.calls[0].place.by_hand

    assert (await queue(ann)).shown.match_id == cys.shown.match_id is not None


async def test_a_place_is_listed_only_while_its_holder_is_on_the_site(
    services, three, opened, queue, leave
):
    ann = three[0]
    lobby = await opened(services.queued_players.watch(Caller("guest", "tab")))

    await leave(ann, await queue(ann), keep_place=True)

    assert listed(lobby) == []


async def test_those_who_are_there_are_paired_first(services, three, queue, keep):
    ann, bo, cy = three
    elsewhere = await keep(ann)

    bos, cys = await queue(bo), await queue(cy)

    assert {*(await services.matches.view(bo, bos.shown.match_id)).names} == {"Bo", "Cy"}
    assert cys.shown.match_id == bos.shown.match_id
    assert (len(elsewhere.shown.kept), callers(elsewhere)) == (1, [])


async def test_a_declined_call_leaves_both_waiting_and_the_next_one_comes(
    services, three, opened, queue, leave, keep, wait
):
    ann, bo, cy = three
    elsewhere, bos = await keep(ann), await queue(bo)
    bos_list = await opened(services.queued_players.watch(bo))
    assert listed(bos_list) == [("Ann", True)]

    await services.queue.decline_calls(ann)
    await wait(1)

    assert (callers(elsewhere), listed(bos_list), bos.shown.match_id) == ([], [], None)
    await leave(bo, bos)
    await queue(cy)
    assert callers(elsewhere) == ["Cy"]
    with pytest.raises(NoPlace):
        await services.queue.decline_calls(bo)


async def test_nobody_is_called_across_a_block_or_by_their_own_browser(
    services, three, queue, keep
):
    ann, bo, cy = three
    await services.friends.block(bo, ann.account_id)
    elsewhere = await keep(ann)

    bos = await queue(bo)
    assert callers(elsewhere) == []
    await bos.close()
    await queue(cy._replace(person_id=ann.person_id))
    assert callers(elsewhere) == []


async def test_a_queue_in_the_background_is_called_until_it_is_looked_at(
    services, three, opened, queue, wait
):
    ann, bo, _ = three
    anns, banner = await queue(ann), await opened(services.queued_players.watch_own(ann))
    services.queue.set_there(ann, False)

    bos = await queue(bo)
    assert (bos.shown.match_id, callers(banner)) == (None, ["Bo"])
    services.queue.set_there(ann, True)
    await wait(0)

    assert anns.shown.match_id == bos.shown.match_id is not None


async def test_looking_at_the_queue_and_going_back_keeps_the_place(three, queue, keep, wait):
    elsewhere = await keep(three[0])

    await (await queue(three[0])).close()
    await wait(60)

    assert len(elsewhere.shown.kept) == 1


async def test_two_who_join_each_others_queue_at_once_play(three, queue, leave):
    ann, bo, _ = three
    anns, bos = await queue(ann, TETRIS), await queue(bo, CLASSIC)

    await leave(ann, anns, keep_place=True)
    await leave(bo, bos, keep_place=True)
    anns, bos = await queue(ann, CLASSIC), await queue(bo, TETRIS)

    assert anns.shown.match_id == bos.shown.match_id is not None


async def test_if_the_one_who_was_found_cancels_the_other_goes_back_to_the_queue(
    services, three, queue, come, wait
):
    ann, bo, cy = three
    await queue(ann)
    match_id = (await queue(bo)).shown.match_id
    anns, bos = await come(ann, match_id, there=False), await come(bo, match_id)

    await services.seating.cancel(ann, match_id)
    await wait(0)

    assert [isinstance(page.shown, BackToQueue) for page in (anns, bos)] == [False, True]
    await queue(cy)
    assert (await queue(bo)).shown.match_id not in (None, match_id)


async def test_a_place_ends_after_an_hour_and_its_holder_is_told(
    services, three, queue, keep, wait
):
    ann, bo, _ = three
    elsewhere = await keep(ann)

    await wait(3600)
    await queue(bo)

    assert [len(each) for each in elsewhere.shown] == [0, 0, 1]
    await services.queue.dismiss_expired(ann)
    await wait(0)
    assert elsewhere.shown.expired == []
