"""Online games with no clock."""

import asyncio
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import event, text

from battleship_app.contests.transfer.transfers import Part
from battleship_app.core.caller import Caller
from battleship_app.errors import Refusal
from battleship_app.games.records import EndReason
from battleship_app.online import own_pace_games
from battleship_app.online.invites.invites import NoSuchInvite
from battleship_app.play.match.match_store import NoSuchGame
from battleship_app.play.match.new_match import Plan
from battleship_app.play.wording import game_text, lobby_text
from tests.drivers.accounts import PASSWORD
from tests.drivers.rule_options import EVERY_OPTION, option_id
from tests.drivers.seating import invited_game, own_pace_game
from tests.drivers.social_feed import befriend, challenged, feed_of, received

TETRIS = Plan("battleship", {"rules": "tetris"})
LIVE = replace(TETRIS, clock=True)
GUEST, FRIEND = Caller("guest", "tab"), Caller("friend", "tab")


async def pending(services, tab):
    return await anext(services.pending_games.watch(tab))


async def both_fire(services, sender, friend):
    match_id = await own_pace_game(services, sender, friend, TETRIS)
    await services.matches.play(friend, match_id, 0, "A1")
    await services.matches.play(sender, match_id, 1, "A1")
    return match_id


async def test_it_begins_at_accept_unrated_and_whoever_accepts_moves_first(services, three):
    ann, bo, _ = three
    await befriend(services, ann, bo)
    request_id = await challenged(services, ann, bo, Plan("connect-four", {}))

    for match_id in (
        await services.challenges.accept(bo, request_id),
        await own_pace_game(services, ann, bo, TETRIS),
    ):
        views = [await services.matches.view(tab, match_id) for tab in (ann, bo)]
        assert [view.phase for view in views] == ["waiting", "turn"]
        assert (views[0].seconds_left, views[0].ratings[0]) == (None, (None, None))
    assert (await feed_of(services, ann)).friends[0].match_id is None, "they are not playing"


@pytest.mark.parametrize("options", EVERY_OPTION, ids=option_id)
async def test_every_rule_can_be_played_to_a_rematch(services, options, clock):
    match_id = await own_pace_game(services, GUEST, FRIEND, Plan("battleship", options))
    store = services.matches._match_store
    assert (await store.read(match_id)).to_act == (1 if options.get("headstart") else 2)

    for step in range(6):
        match = await store.read(match_id)
        move = match.game.random_move(None, services.runtime.rng)
        mover = (GUEST, FRIEND)[match.to_act.index]
        assert (await pending(services, mover)).due == [match_id]
        await services.matches.play(mover, match_id, step, move)
        clock.advance(days=2)
    await services.matches.concede(GUEST, match_id, 6)
    await services.matches.rematch(GUEST, match_id, 6)
    rematch_id = (await services.matches.rematch(FRIEND, match_id, 6)).rematch_id

    rematch = await services.matches.view(GUEST, rematch_id)
    assert (rematch.phase, rematch.at_own_pace) == ("turn", True)


async def test_a_sender_places_before_the_link_works_and_a_friend_fires_at_once(services, wait):
    code = await services.invites.create(GUEST, replace(TETRIS, by_hand=True))
    assert (await anext(services.invites.watch(GUEST, code))).is_placing
    assert (await anext(services.match_watch.watch_lobby(GUEST))).unfinished == []
    for asking in (
        services.invites.accept(FRIEND, code, by_hand=False),
        anext(services.invites.watch(FRIEND, code)),
    ):
        with pytest.raises(NoSuchInvite):
            await asking
    with pytest.raises(NoSuchGame):
        await services.matches.view(FRIEND, code)
    for request in (services.matches.concede, services.matches.reset):
        with pytest.raises(Refusal, match="has not begun"):
            await request(GUEST, code, -1)

    placed = (await services.matches.arrange_at_random(GUEST, code, -1)).game.draft
    await services.matches.ready(GUEST, code, -1)
    match_id = await services.invites.accept(FRIEND, code, by_hand=True)
    await wait(3600)  # placing has no limit either
    await services.matches.arrange_at_random(FRIEND, match_id, -1)

    assert (await services.matches.ready(FRIEND, match_id, -1)).phase == "turn"
    own = (await services.matches.view(GUEST, match_id)).game.charts[0].afloat
    assert set(own) == set(placed)
    with pytest.raises(NoSuchGame):
        await services.matches.view(GUEST, code)


async def test_an_invite_lasts_a_week_and_then_leads_its_players_to_their_game(services, clock):
    taken, left = [await services.invites.create(GUEST, TETRIS) for _ in range(2)]
    clock.advance(days=6, hours=23)
    match_id = await services.invites.accept(FRIEND, taken, by_hand=False)
    clock.advance(hours=1)
    await services.housekeeping.sweep()

    assert (await anext(services.invites.watch(FRIEND, taken))).match_id == match_id
    with pytest.raises(NoSuchInvite):
        await services.invites.accept(FRIEND, left, by_hand=False)


async def test_the_eleventh_open_invite_is_refused(services):
    codes = [await services.invites.create(GUEST, TETRIS) for _ in range(10)]

    with pytest.raises(Refusal, match="10 open invites"):
        await services.invites.create(GUEST, TETRIS)

    await services.invites.create(GUEST, LIVE)
    await services.invites.withdraw(GUEST, codes[0])
    await services.invites.create(GUEST, TETRIS)


@pytest.mark.both_databases
async def test_the_fifty_first_game_is_refused_for_either_player(services, clock):
    for _ in range(own_pace_games.MOST_GAMES - 1):
        await own_pace_game(services, GUEST, FRIEND, TETRIS)
        clock.advance(minutes=1)
    codes = [await services.invites.create(GUEST, TETRIS) for _ in range(2)]

    answers = await asyncio.gather(
        *(services.invites.accept(Caller(code, "tab"), code, by_hand=False) for code in codes),
        return_exceptions=True,
    )

    (refusal,) = (each for each in answers if isinstance(each, Refusal))
    assert str(refusal) == "Guest has 50 games with no clock, which is the limit."
    with pytest.raises(Refusal, match="You have 50 games"):
        await services.invites.create(GUEST, TETRIS)
    await invited_game(services, GUEST, FRIEND, LIVE)


async def test_it_withdraws_nothing_and_a_live_game_leaves_it_alone(services, three):
    ann, bo, cy = three
    await befriend(services, ann, cy)
    ended = await both_fire(services, ann, cy)
    await services.matches.concede(ann, ended, 2)
    await services.matches.rematch(ann, ended, 2)
    await challenged(services, ann, cy, TETRIS)
    lasting, live = [await services.invites.create(ann, plan) for plan in (TETRIS, LIVE)]

    await own_pace_game(services, ann, bo, TETRIS)
    assert {each.code for each in (await pending(services, ann)).invites} == {lasting, live}
    await invited_game(services, bo, ann, LIVE)

    assert [each.code for each in (await pending(services, ann)).invites] == [lasting]
    assert (await received(services, cy))[0].status == "open"
    assert (await services.matches.rematch(cy, ended, 2)).rematch_id
    await own_pace_game(services, cy, ann, TETRIS)


async def test_time_played_is_all_the_time_from_accept_to_the_end(services, clock):
    match_id = await own_pace_game(services, GUEST, FRIEND, TETRIS)
    for step, tab in enumerate((FRIEND, GUEST)):
        clock.advance(hours=5)
        await services.matches.play(tab, match_id, step, "A1")
    clock.advance(days=8)
    elapsed = timedelta(days=8, hours=10).total_seconds()
    assert (await services.matches.view(FRIEND, match_id)).seconds_played == elapsed

    await services.matches.claim_win(GUEST, match_id)
    clock.advance(days=1)

    assert (await services.matches.view(FRIEND, match_id)).seconds_played == elapsed


async def test_a_win_can_be_claimed_after_seven_silent_days_and_the_loser_is_told_once(
    services, clock, opened
):
    match_id = await both_fire(services, GUEST, FRIEND)
    clock.advance(days=6, hours=23)
    await (await opened(services.match_watch.watch_match(FRIEND, match_id))).close()
    with pytest.raises(Refusal, match="7 days"):
        await services.matches.claim_win(GUEST, match_id)
    clock.advance(hours=1)
    with pytest.raises(Refusal, match="7 days"):
        await services.matches.claim_win(FRIEND, match_id)
    (row,) = (await opened(services.match_watch.watch_lobby(GUEST))).shown.unfinished
    assert "claim the win" in lobby_text.progress(row.view)

    assert (await services.matches.claim_win(GUEST, match_id)).ending.winner == 1

    _, first = [await opened(services.match_watch.watch_lobby(FRIEND)) for _ in range(2)]
    await services.match_watch.mark_results_seen(FRIEND, [match_id])
    second = await opened(services.match_watch.watch_lobby(FRIEND))
    (told,) = first.shown.just_ended
    assert lobby_text.progress(told.view) == "Guest wins. You made no move for 7 days."
    assert second.shown.just_ended == []
    page = await opened(services.match_watch.watch_match(FRIEND, match_id))
    assert page.shown.moves_seen == 2, "its effect is still to be played"


async def test_a_move_or_a_placed_fleet_ends_the_silence(services, clock):
    match_id = await own_pace_game(services, GUEST, FRIEND, TETRIS)
    clock.advance(days=8)

    assert not (await services.matches.play(FRIEND, match_id, 0, "A1")).may_claim_win

    headstart = Plan("battleship", {"rules": "tetris", "headstart": 3})
    code = await services.invites.create(GUEST, headstart)
    match_id = await services.invites.accept(FRIEND, code, by_hand=True)
    clock.advance(days=8)
    await services.matches.arrange_at_random(FRIEND, match_id, -1)
    view = await services.matches.ready(FRIEND, match_id, -1)
    assert (view.phase, view.may_claim_win) == ("waiting", False)
    clock.advance(days=7)
    assert (await services.matches.claim_win(FRIEND, match_id)).ending.winner == 2


async def test_the_lobby_and_the_finished_list_have_an_accounts_live_games_too(
    services, three, opened
):
    ann, bo, _ = three
    match_id = await invited_game(services, ann, bo, LIVE)
    for step, tab in enumerate([ann, bo]):
        await services.matches.play(tab, match_id, step, "A1")
    await opened(services.match_watch.watch_match(ann, match_id))

    await services.matches.concede(ann, match_id, 2)

    bos = await opened(services.match_watch.watch_lobby(bo))
    anns = await opened(services.match_watch.watch_lobby(ann))
    assert [len(page.shown.just_ended) for page in (anns, bos)] == [0, 1]
    assert [game.match_id for game in await services.match_watch.finished(bo)] == [match_id]


@pytest.mark.both_databases
async def test_after_sixty_silent_days_it_ends_with_no_result(services, clock, database):
    unplayed = await own_pace_game(services, GUEST, FRIEND, TETRIS)
    played, damaged = [await both_fire(services, GUEST, FRIEND) for _ in range(2)]
    damage = text("UPDATE match SET options = '', version = 99 WHERE id = :id")
    await database.write(lambda db: db.execute(damage, {"id": damaged}))
    clock.advance(days=59)
    await services.housekeeping.sweep()
    assert len((await pending(services, FRIEND)).due) == 3

    clock.advance(days=1)
    await services.housekeeping.sweep()

    assert (await pending(services, FRIEND)).due == []
    for match_id in (unplayed, played):
        view = await services.matches.view(GUEST, match_id)
        assert (view.ending.reason, view.ending.counts) == (EndReason.LAPSED, False)
        assert game_text.last_event(view) == "Nobody moved for 60 days, so it does not count."


@pytest.mark.parametrize("event", ["ban", "delete", "block"])
async def test_a_ban_or_a_deletion_resigns_every_game_and_a_block_aborts_those_between_two(
    services, three, event
):
    ann, bo, cy = three
    games = [(other, await both_fire(services, ann, other)) for other in (bo, bo, cy)]
    code = await services.invites.create(ann, TETRIS)

    if event == "ban":
        await services.moderation.ban("Ann")
    elif event == "delete":
        await services.profiles.delete(ann.session_id, PASSWORD, "address")
    else:
        await services.friends.block(ann, bo.account_id)

    endings = [(await services.matches.view(tab, match_id)).ending for tab, match_id in games]
    expected = [(None, "aborted")] * 2 + [None] if event == "block" else [(2, "conceded")] * 3
    assert [each and (each.winner, each.reason) for each in endings] == expected
    with pytest.raises(NoSuchInvite):
        await services.invites.accept(bo, code, by_hand=False)


async def test_a_deleted_opponent_leaves_the_open_chat_and_cannot_be_offered_a_rematch(
    services, three, opened, wait
):
    ann, bo, _ = three
    match_id = await both_fire(services, ann, bo)
    chat = await opened(services.game_chat.watch(bo, match_id))
    game = await opened(services.match_watch.watch_match(bo, match_id))
    assert chat.shown.profiles[0].username == "Ann"

    await services.profiles.delete(ann.session_id, PASSWORD, "address")
    await wait(0)

    assert (chat.shown.profiles[0], chat.shown.opponent_account) == (None, "")
    assert game.shown.opponent_is_deleted


async def test_what_happened_meanwhile_is_news_once(services, opened, wait):
    match_id = await own_pace_game(services, GUEST, FRIEND, TETRIS)

    async def moves_seen(tab):
        await (page := await opened(services.match_watch.watch_match(tab, match_id))).close()
        return page.shown.moves_seen

    await services.matches.play(FRIEND, match_id, 0, "A1")
    assert [await moves_seen(tab) for tab in (GUEST, GUEST, FRIEND)] == [0, None, None]

    page = await opened(services.match_watch.watch_match(FRIEND, match_id))
    await services.matches.play(GUEST, match_id, 1, "A1")
    await wait(0)
    assert await moves_seen(FRIEND._replace(client_token="other")) is None, "it was seen live"

    await services.matches.play(FRIEND, match_id, 2, "B1")
    await services.match_watch.set_visible(FRIEND, match_id, False)
    await services.matches.play(GUEST, match_id, 3, "B1")
    await wait(0)
    assert page.shown.step == 4
    back = [await services.match_watch.set_visible(FRIEND, match_id, True) for _ in range(2)]
    assert [view.moves_seen for view in back] == [3, None]

    await services.matches.concede(FRIEND, match_id, 4)
    assert [await moves_seen(GUEST) for _ in range(2)] == [4, None]


async def test_the_lobby_has_the_players_turns_first_with_the_last_event(services, opened, wait):
    yours, theirs = [await own_pace_game(services, GUEST, FRIEND, TETRIS) for _ in range(2)]
    lobby = await opened(services.match_watch.watch_lobby(GUEST))
    count = await opened(services.pending_games.watch(GUEST))

    await services.matches.play(FRIEND, yours, 0, "A1")
    await wait(1)
    local = await services.matches.start(GUEST._replace(client_token="other"), TETRIS)
    await wait(0)

    rows = lobby_text.open_games(lobby.shown.unfinished)
    assert [row["id"] for row in rows] == [yours, local.match_id, theirs]
    assert rows[0]["progress"].startswith("Guest 2 fired at A1: ")
    assert count.shown.due == [yours]


async def test_an_idle_game_has_no_timer_and_makes_no_query(services, database, wait, clock):
    match_id = await both_fire(services, GUEST, FRIEND)
    await wait(10)
    queries = []
    for engine in (database.reader, database.writer):
        event.listen(engine, "before_cursor_execute", lambda *call: queries.append(call))
    assert clock.sleeping_tasks == set()

    await wait(30 * 24 * 3600)

    assert queries == []
    assert (await services.matches.play(FRIEND, match_id, 2, "B1")).step == 3


@pytest.mark.both_databases
async def test_a_guests_games_and_invites_go_to_their_account_only_on_a_yes(services, three):
    ann, bo, _ = three
    guest, at_home = Caller(ann.person_id, "tab"), ann._replace(person_id="home")
    finished, going_on = [await both_fire(services, guest, bo) for _ in range(2)]
    await services.matches.concede(bo, finished, 2)
    against_herself = await own_pace_game(services, guest, at_home, TETRIS)
    code = await services.invites.create(guest, replace(TETRIS, by_hand=True))
    await services.matches.arrange_at_random(guest, code, -1)
    offer = await services.transfers.offer(ann)
    assert ([game.opponent for game in offer.open_games], len(offer.invites)) == (["Bo"], 1)
    await services.transfers.answer(ann, set())
    assert await services.transfers.offer(ann) is None
    with pytest.raises(NoSuchGame):
        await services.matches.view(at_home, going_on)

    await services.transfers.answer(ann, {Part.ONLINE, Part.GAMES})

    for match_id in (finished, going_on):
        assert (await services.matches.view(at_home, match_id)).names == ("Ann", "Bo")
        with pytest.raises(NoSuchGame):
            await services.matches.view(guest, match_id)
    assert (await services.matches.view(guest, against_herself)).names == ("Guest", "Ann")
    await services.matches.ready(at_home, code, -1)
    invited = await services.invites.accept(bo, code, by_hand=False)
    await services.friends.block(bo, ann.account_id)
    assert (await services.matches.view(at_home, invited)).ending.reason == "aborted"


async def test_a_browser_that_gave_its_game_away_cannot_move_in_it_on_any_worker(
    services, new_worker, three
):
    ann, bo, _ = three
    guest, other_worker = Caller(ann.person_id, "tab"), new_worker()
    match_id = await own_pace_game(services, bo, guest, TETRIS)
    await other_worker.matches.view(guest, match_id)

    await services.transfers.answer(ann, {Part.ONLINE})

    with pytest.raises(NoSuchGame):
        await other_worker.matches.play(guest, match_id, 0, "A1")
