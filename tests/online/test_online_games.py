import asyncio
from contextlib import aclosing
from dataclasses import replace

import pytest
from sqlalchemy import text

from battleship_app.core.caller import Caller
from battleship_app.core.rate_limit import TooFast
from battleship_app.errors import Refusal
from battleship_app.online.pending_queries import PendingMatch
from battleship_app.online.ratings import rating_queries
from battleship_app.online.ratings.ratings import is_provisional
from battleship_app.play.match.matches import Stale
from battleship_app.play.match.new_match import Plan
from battleship_app.play.match.playing import AlreadyPlaying
from tests.drivers.accounts import PASSWORD
from tests.drivers.fleets import NORTH, SOUTH, match_between, save
from tests.drivers.seating import invited_game, seat

TETRIS = Plan("battleship", {"rules": "tetris"}, clock=True)


class Pair:
    def __init__(self, services, ann, bo):
        self.services, self.matches, self.ann, self.bo = services, services.matches, ann, bo

    async def begin(self, *cells, by_hand=False):
        plan = replace(TETRIS, by_hand=by_hand)
        self.id = await invited_game(self.services, self.ann, self.bo, plan, by_hand=by_hand)
        return await self.play(*cells)

    async def play(self, *cells):
        for cell in cells:
            view = await self.view()
            mover = self.ann if view.phase == "turn" else self.bo
            await self.matches.play(mover, self.id, view.step, cell)
        return self

    async def view(self, tab=None):
        return await self.matches.view(tab or self.ann, self.id)

    async def ratings(self):
        found = await self.services.runtime.database.read(
            lambda db: [
                rating_queries.of(db, tab.account_id).get("tetris") for tab in (self.ann, self.bo)
            ]
        )
        return [each and (round(each[0].points), each[1]) for each in found]


@pytest.fixture
async def pair(services, sign_up):
    return Pair(services, await sign_up("Ann"), await sign_up("Bo"))


async def test_only_the_player_to_move_can_and_neither_can_reset(pair):
    await pair.begin()

    for asking, cause in [
        (pair.matches.play(pair.bo, pair.id, 0, "A1"), "not your turn"),
        (pair.matches.reset(pair.ann, pair.id, 0), "online game cannot"),
        (pair.matches.put_away(pair.ann, pair.id, "Later"), "online game cannot"),
        (pair.matches.view(Caller(pair.ann.person_id, "signed out"), pair.id), "no such game"),
    ]:
        with pytest.raises(Refusal, match=cause):
            await asking


async def test_both_place_at_once_and_the_clock_places_the_rest(pair, wait):
    await pair.begin(by_hand=True)
    await pair.matches.arrange(pair.ann, pair.id, -1, {"ship": 1, "heading": 0, "cell": "G7"})
    await pair.matches.arrange_at_random(pair.bo, pair.id, -1)
    await pair.matches.ready(pair.bo, pair.id, -1)
    await wait(119)
    assert (await pair.view()).phase == "placing"

    await wait(1)

    view = await pair.view()
    assert (view.phase, view.seconds_left) == ("turn", 60)
    assert str(view.game.charts[0].afloat[1].corner) == "G7"


async def test_three_timeouts_in_a_row_forfeit_with_no_tab_open(pair, wait):
    await pair.begin("A1", "A1")
    for cell in ("B1", "B2"):
        await wait(60)
        await pair.play(cell)
    view = await pair.view()
    await pair.play(str(view.game.charts[1].open_cells[0]), "B3")  # which ends the run
    for cell in ("B4", "B5"):
        await wait(60)
        await pair.play(cell)
    assert (await pair.view()).phase == "turn"

    await wait(60)

    view = await pair.view()
    assert (view.ending.winner, view.ending.reason) == (2, "timed out")
    assert await pair.ratings() == [(1440, 1), (1560, 1)]


@pytest.mark.parametrize("how", ["aborted", "never moved"])
async def test_a_game_left_before_both_have_moved_is_aborted_and_unrated(pair, wait, how):
    await pair.begin("A1")

    await (pair.matches.concede(pair.ann, pair.id, 1) if how == "aborted" else wait(60))

    view = await pair.view()
    assert (view.ending.winner, view.ending.reason, view.wins) == (None, how, (0, 0))
    assert await pair.ratings() == [None, None]
    assert await pair.services.match_watch.current_match(pair.ann) is None


@pytest.mark.parametrize("head_start", range(4))
async def test_a_last_second_shot_and_the_timeout_make_one_move(pair, wait, clock, head_start):
    await pair.begin("A1", "A1")
    await wait(59)

    clock.advance(seconds=1)
    for _ in range(head_start):
        await asyncio.sleep(0)
    (answer,) = await asyncio.gather(
        pair.matches.play(pair.ann, pair.id, 2, "B2"), return_exceptions=True
    )
    await wait(0)

    view = await pair.view()
    assert (len(view.log), view.phase, view.seconds_left) == (3, "waiting", 60)
    assert view.log[-1].by_clock == isinstance(answer, Stale)


async def test_time_that_the_server_was_down_is_charged_to_nobody(pair, new_worker, wait, clock):
    await pair.begin("A1", "A1")
    await wait(0)
    clock.forget_sleepers()
    clock.advance(hours=1)

    restarted = new_worker()
    await restarted.housekeeping.sweep()
    await wait(59)
    assert len((await restarted.matches.view(pair.ann, pair.id)).log) == 2
    await wait(1)

    assert (await restarted.matches.view(pair.ann, pair.id)).log[2].by_clock


async def test_nor_is_time_that_it_was_frozen(pair, wait):
    beating = asyncio.create_task(pair.services.outages.detect_pauses())
    await pair.begin("A1", "A1")

    await wait(600)

    assert len((await pair.view()).log) == 2
    beating.cancel()


async def test_two_resignations_at_once_change_the_ratings_once(pair, new_worker):
    await pair.begin("A1", "A1")

    await asyncio.gather(
        pair.matches.concede(pair.ann, pair.id, 2),
        new_worker().matches.concede(pair.bo, pair.id, 2),
        return_exceptions=True,
    )

    assert sorted(await pair.ratings()) == [(1440, 1), (1560, 1)]


async def test_a_rating_settles_after_some_games(pair, clock):
    provisional = []
    for game in range(12):
        clock.advance(days=1)  # or games as short as these would be unrated
        await pair.begin("A1", "A1")
        view = await pair.matches.concede(pair.bo if game % 2 else pair.ann, pair.id, 2)
        provisional.append(is_provisional(view.ratings[0][1]))

    assert provisional == sorted(provisional, reverse=True)
    assert 5 <= provisional.count(True) < 12


@pytest.fixture
async def ended(pair):
    await pair.begin("A1", "A1")
    await pair.matches.concede(pair.bo, pair.id, 2)
    return pair


async def test_a_rematch_takes_both_and_can_be_declined(ended):
    for _ in range(2):
        assert (await ended.matches.rematch(ended.ann, ended.id, 2)).rematch_id is None
    assert (await ended.matches.turn_down_rematch(ended.bo, ended.id, 2)).offer.declined

    assert (await ended.matches.rematch(ended.bo, ended.id, 2)).rematch_id is None
    ended.id = (await ended.matches.rematch(ended.ann, ended.id, 2)).rematch_id
    await seat(ended.services, ended.id, ended.ann, ended.bo)

    view = await ended.view(ended.bo)
    assert (view.phase, view.wins, round(view.ratings[1][0].points)) == ("turn", (1, 0), 1440)


async def test_two_offers_at_once_make_one_game(ended, new_worker):
    askers = [(ended.matches, ended.ann), (new_worker().matches, ended.bo)] * 2

    views = await asyncio.gather(*(matches.rematch(tab, ended.id, 2) for matches, tab in askers))

    (game,) = (await anext(ended.services.pending_games.watch(ended.ann))).unseated
    assert {view.rematch_id for view in views} - {None} == {game.match_id}


async def test_an_offer_lapses_when_its_sender_begins_another_game(ended):
    await ended.matches.rematch(ended.ann, ended.id, 2)
    pending = ended.services.pending_games.watch(ended.bo)
    assert (await anext(pending)).matches == [
        PendingMatch(ended.id, "Ann", is_offer=True, has_clock=True)
    ]

    await invited_game(ended.services, Caller("guest", "tab"), ended.ann, TETRIS)

    assert (await anext(pending)).matches == []
    assert (await ended.matches.rematch(ended.bo, ended.id, 2)).rematch_id is None
    with pytest.raises(Refusal, match="You are in an online game"):
        await ended.matches.rematch(ended.ann, ended.id, 2)


async def test_beginning_another_game_declines_an_offer(ended):
    await ended.matches.rematch(ended.ann, ended.id, 2)

    await invited_game(ended.services, Caller("guest", "tab"), ended.bo, TETRIS)

    assert (await ended.view()).offer == (1, True)


async def test_the_database_itself_seats_nobody_in_two_games(pair, database):
    await pair.begin()
    second = match_between(NORTH, SOUTH, "guest", opponent_id=pair.bo.account_id)

    with pytest.raises(AlreadyPlaying):
        await database.write(lambda db: save(db, second))


async def test_chat_written_from_a_guests_seat_goes_with_the_account(pair):
    bo, pair.bo = pair.bo, Caller(pair.bo.person_id, "before logging in")
    game_chat = (await pair.begin()).services.game_chat
    await game_chat.say(bo, pair.id, "Hello")
    assert (await anext(game_chat.watch(bo, pair.id))).chat[0].own

    await pair.services.profiles.delete(bo.client_token, PASSWORD, "address")

    assert (await anext(game_chat.watch(pair.ann, pair.id))).chat == []


async def test_an_open_chat_loses_the_messages_of_an_account_that_is_deleted(pair):
    game_chat = (await pair.begin()).services.game_chat
    await game_chat.say(pair.bo, pair.id, "My address is…")
    views = game_chat.watch(pair.ann, pair.id)
    assert (await anext(views)).chat

    await pair.services.profiles.delete(pair.bo.client_token, PASSWORD, "address")

    assert (await asyncio.wait_for(anext(views), 5)).chat == []
    await views.aclose()


async def test_deleting_an_account_resigns_and_the_opponent_keeps_the_game(pair, clock, database):
    await pair.begin("A1", "A1")
    await pair.services.game_chat.say(pair.bo, pair.id, "My address is…")

    await pair.services.profiles.delete(pair.bo.client_token, PASSWORD, "address")
    clock.advance(days=40)
    await pair.services.housekeeping.sweep()

    view = await pair.view()
    assert (view.ending.winner, view.names) == (1, ("Ann", "Former player"))
    seats = text("SELECT name, deleted FROM seat ORDER BY number")
    assert await database.read(lambda db: db.execute(seats).all()) == [("Ann", False), ("", True)]
    assert (await anext(pair.services.game_chat.watch(pair.ann, pair.id))).chat == []
    with pytest.raises(Refusal, match="deleted their account"):
        await pair.matches.rematch(pair.ann, pair.id, 2)
    assert await pair.services.accounts.register("Bo", "Bo@example.org", PASSWORD, "address")


async def test_chat_has_limits_and_can_be_muted(pair, clock):
    game_chat = (await pair.begin()).services.game_chat
    with pytest.raises(Refusal, match="at most 140"):
        await game_chat.say(pair.bo, pair.id, "x" * 141)
    for _ in range(5):
        await game_chat.say(pair.bo, pair.id, "x" * 140)
        clock.advance(seconds=1)
    with pytest.raises(TooFast, match="Try again in 5 s"):
        await game_chat.say(pair.bo, pair.id, "More")
    await game_chat.say(pair.ann, pair.id, " Enough\n")

    async with aclosing(game_chat.watch(pair.ann, pair.id)) as tables:
        assert len((await anext(tables)).chat) == 6
        await game_chat.mute(pair.ann, pair.id, True)
        assert [said.text for said in (await anext(tables)).chat] == ["Enough"]


async def test_only_its_players_can_read_or_write_a_chat(pair, sign_up):
    game_chat, eve = (await pair.begin()).services.game_chat, await sign_up("Eve")

    for asking in (game_chat.say(eve, pair.id, "Hello"), anext(game_chat.watch(eve, pair.id))):
        with pytest.raises(Refusal, match="no such game"):
            await asking
