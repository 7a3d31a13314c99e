"""Games that wait for both players, the list of who is waiting, and claiming a win."""

from contextlib import aclosing

import pytest
from sqlalchemy import event

from battleship_app.core.caller import Caller
from battleship_app.errors import Refusal
from battleship_app.games.records import EndReason
from battleship_app.play.match.new_match import Plan
from tests.drivers.seating import invited_game
from tests.drivers.social_feed import befriend, challenged

TETRIS = Plan("battleship", {"rules": "tetris"}, clock=True)
CLASSIC = Plan("battleship", {"rules": "classic"}, clock=True)
GUEST = Caller("guest", "tab", "socket")


async def by_invite(services, ann, bo):
    code = await services.invites.create(ann, TETRIS)
    return await services.invites.accept(bo, code, by_hand=False)


async def by_challenge(services, ann, bo):
    await befriend(services, ann, bo)
    return await services.challenges.accept(bo, await challenged(services, ann, bo, TETRIS))


async def by_queue(services, ann, bo):
    async with aclosing(services.queue.wait(ann, TETRIS)) as waits:
        await anext(waits)
        return [each async for each in services.queue.wait(bo, TETRIS)][-1].match_id


async def by_rematch(services, ann, bo):
    first = await invited_game(services, bo, ann, TETRIS)
    await services.matches.concede(bo, first, 0)
    await services.matches.rematch(ann, first, 0)
    return (await services.matches.rematch(bo, first, 0)).rematch_id


@pytest.mark.parametrize("way", [by_invite, by_challenge, by_queue, by_rematch])
async def test_no_seat_is_taken_and_no_clock_runs_until_both_are_there_at_once(
    services, three, come, wait, way
):
    ann, bo, _ = three
    match_id = await way(services, ann, bo)

    await (await come(bo, match_id)).close()
    await come(ann, match_id)
    await come(bo, match_id, there=False)
    await wait(3600)

    assert (await services.matches.view(ann, match_id)).is_unseated
    assert await services.match_watch.current_match(ann) is None
    with pytest.raises(Refusal):
        await services.matches.play(ann, match_id, 0, "A1")

    services.seating.set_there(bo, match_id, True)
    await wait(0)

    view = await services.matches.view(ann, match_id)
    assert (view.is_unseated, view.seconds_left, view.seconds_played) == (False, 60, 0)
    assert await services.match_watch.current_match(bo) == match_id


async def test_each_is_told_where_the_other_is(services, three, come, opened):
    ann, bo, _ = three
    code = await services.invites.create(ann, TETRIS)
    invite = await opened(services.invites.watch(bo, code))
    assert invite.shown.host_is_away
    await invite.close()
    match_id = await services.invites.accept(bo, code, by_hand=False)
    bos_game = await come(bo, match_id)
    assert not bos_game.shown.opponent_is_online

    anns_lobby = await opened(services.pending_games.watch(ann))

    assert bos_game.shown.opponent_is_online
    assert anns_lobby.shown.with_opponent_there == {match_id}
    await bos_game.close()
    back = (await opened(services.pending_games.watch(ann))).shown
    assert (
        back.with_opponent_there,
        [(each.opponent, each.they_came) for each in back.unseated],
    ) == (
        set(),
        [("Bo", True)],
    )


async def test_only_a_tab_that_is_out_of_view_is_called(services, three, come, opened):
    ann, bo, _ = three
    match_id = await by_invite(services, ann, bo)
    hidden = await come(ann, match_id, there=False)
    assert not hidden.shown.is_called

    await come(bo, match_id)
    arriving = await opened(services.seating.watch(ann._replace(socket_id="new"), match_id))

    assert (hidden.shown.is_called, arriving.shown.is_called) == (True, False)


async def test_a_game_that_waits_stops_nobody_and_begins_once_they_are_free(
    services, three, come, wait
):
    ann, bo, cy = three
    waiting, other = await by_invite(services, ann, bo), await by_invite(services, ann, cy)
    for tab in (ann, cy):
        await come(tab, other)
    second_tab = ann._replace(socket_id="another")
    anns, bos = await come(second_tab, waiting), await come(bo, waiting)

    assert await services.match_watch.current_match(ann) == other
    assert (anns.shown.is_playing, bos.shown.opponent_is_playing) == (True, True)

    await services.matches.concede(cy, other, 0)
    await wait(0)

    assert await services.match_watch.current_match(ann) == waiting


async def test_it_lapses_after_a_day_whether_or_not_anyone_looks(services, three, come, wait):
    ann, bo, cy = three
    watched, forgotten = await by_invite(services, ann, bo), await by_invite(services, ann, cy)
    await come(bo, watched)

    await wait(24 * 3600 - 1)
    assert (await services.matches.view(ann, watched)).is_unseated
    await wait(1)
    assert (await services.matches.view(ann, watched)).ending.reason is EndReason.LAPSED
    await services.housekeeping.sweep()

    assert (await services.matches.view(cy, forgotten)).ending.reason is EndReason.LAPSED
    assert (await services.standings.player_page(ann, "Ann", 1)).totals.games == 0


async def test_cancelling_or_a_block_aborts_it_and_a_stranger_can_do_neither(services, three):
    ann, bo, cy = three
    cancelled, blocked = await by_invite(services, ann, bo), await by_invite(services, ann, cy)

    with pytest.raises(Refusal, match="no such game"):
        await services.seating.cancel(cy, cancelled)
    await services.seating.cancel(bo, cancelled)
    await services.friends.block(cy, ann.account_id)

    for match_id in (cancelled, blocked):
        assert (await services.matches.view(ann, match_id)).ending.reason is EndReason.ABORTED


def listed(page):
    return [
        (each.player.username, each.queue.split()[-1], each.is_elsewhere) for each in page.shown
    ]


async def test_the_list_follows_every_queue_hides_blocks_and_is_free_while_idle(
    services, three, opened, wait, database
):
    ann, bo, cy = three
    guests, cys = [await opened(services.queued_players.watch(tab)) for tab in (GUEST, cy)]
    anns_queue = await opened(services.queue.wait(ann, TETRIS))
    await wait(1)
    await opened(services.queue.wait(bo, CLASSIC))
    assert listed(guests) == listed(cys) == [("Ann", "tetris", False), ("Bo", "classic", False)]

    await services.friends.block(bo, cy.account_id)
    await anns_queue.close()
    await wait(0)
    statements = []
    for engine in (database.reader, database.writer):
        event.listen(engine, "before_cursor_execute", lambda *call: statements.append(call))
    await wait(3600)

    assert (listed(guests), listed(cys), statements) == ([("Bo", "classic", False)], [], [])


async def test_a_win_can_be_claimed_from_an_absent_players_timeout_until_they_return(
    services, three, opened, wait
):
    ann, bo, _ = three
    match_id = await invited_game(services, ann, bo, TETRIS)
    anns = await opened(services.match_watch.watch_match(ann, match_id))
    for step, tab in enumerate([ann, bo, ann]):
        await services.matches.play(tab, match_id, step, f"A{step + 1}")

    async def claim_is_refused(tab):
        with pytest.raises(Refusal, match="only while your opponent is gone"):
            await services.matches.claim_win(tab, match_id)

    await wait(59)
    await claim_is_refused(ann)
    await wait(1)
    assert anns.shown.may_claim_win
    await claim_is_refused(bo)

    await (await opened(services.match_watch.watch_match(bo, match_id))).close()
    assert not anns.shown.may_claim_win
    await claim_is_refused(ann)

    await services.matches.play(ann, match_id, 4, "H8")
    await wait(60)
    ending = (await services.matches.claim_win(ann, match_id)).ending
    assert (ending.winner, ending.reason) == (1, EndReason.ABANDONED)


async def test_a_timeout_of_someone_who_is_there_or_in_an_outage_gives_no_claim(
    services, new_worker, three, opened, wait, clock
):
    ann, bo, _ = three
    match_id = await invited_game(services, ann, bo, TETRIS)
    for step, tab in enumerate([ann, bo]):
        await services.matches.play(tab, match_id, step, "A1")
    anns = await opened(services.match_watch.watch_match(ann, match_id))
    await wait(60)
    assert not (await services.matches.view(bo, match_id)).may_claim_win
    await anns.close()

    clock.forget_sleepers()
    clock.advance(minutes=10)
    after_restart = await opened(new_worker().match_watch.watch_match(ann, match_id))
    await wait(59)

    assert (len(after_restart.shown.log), after_restart.shown.may_claim_win) == (3, False)


async def test_gone_before_both_have_moved_aborts(services, three, wait):
    ann, bo, _ = three
    match_id = await invited_game(services, ann, bo, TETRIS)
    await services.matches.play(ann, match_id, 0, "A1")

    await wait(60)

    assert not (await services.matches.view(ann, match_id)).ending.counts


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Zoë ", "Zoë"),
        ("", "Guest"),
        ("ANN", "ANN (guest)"),
        ("you", "you (guest)"),
        ("max", "max 2"),
    ],
)
async def test_a_guests_nickname_cannot_pass_for_anyone_else(services, three, typed, shown):
    code = await services.invites.create(host := Caller("host", "tab"), TETRIS)
    await services.invites.set_nickname(host, code, "Max")
    with pytest.raises(Refusal, match="of their own"):
        await services.invites.set_nickname(GUEST, code, "Rude")

    match_id = await services.invites.accept(GUEST, code, by_hand=False, nickname=typed)

    assert tuple((await services.matches.view(host, match_id)).names) == ("Max", shown)


async def test_a_short_code_leads_to_its_invite_however_it_is_typed(services):
    code = await services.invites.create(GUEST, TETRIS)
    short = (await anext(services.invites.watch(GUEST, code))).short_code

    assert (
        await services.invites.with_short_code(GUEST, f" {short[:3]}-{short[3:]} ".lower()) == code
    )
    assert await services.invites.with_short_code(GUEST, "") is None
