"""Games that two accounts give up early, again and again."""

import pytest

from battleship_app.games.protocol import Seat
from battleship_app.online.ratings import standing_text
from battleship_app.play.match.new_match import Plan
from battleship_app.play.wording import game_terms, game_text
from tests.drivers.seating import invited_game, seat

DISCS = Plan("connect-four", {}, clock=True)
FIVE_EACH = "AAAAAAGGGG"


@pytest.fixture
def begin(services):
    async def match_after(one, two, moves="AG", plan=DISCS):
        match_id = await invited_game(services, one, two, plan)
        for step, move in enumerate(moves):
            await services.matches.play((one, two)[step % 2], match_id, step, move)
        return match_id

    return match_after


@pytest.fixture
def resign(services, begin):
    """`two` resigns. Returns whether that was rated, having checked that they were told so."""

    async def is_rated(one, two, moves="AG", plan=DISCS):
        match_id = await begin(one, two, moves, plan)
        dialog = game_text.quitting(await services.matches.view(two, match_id))
        view = await services.matches.concede(two, match_id, len(moves))
        assert view.ending.winner is Seat.ONE
        rated = all(after for _, after in view.ratings)
        assert ("unrated" in dialog) is not rated
        return rated

    return is_rated


@pytest.fixture
async def spent(three, resign):
    """Ann and Bo have each given up one short game, on different ladders."""
    ann, bo, _ = three
    assert await resign(ann, bo)
    assert await resign(bo, ann, ["A1", "A1"], Plan("battleship", {"rules": "tetris"}, clock=True))
    return three


async def test_the_third_in_a_day_changes_no_rating_and_says_so(
    services, spent, resign, new_worker
):
    ann, bo, _ = spent
    before = await services.standings.player_page(bo, "Ann", 1)

    assert not await resign(ann, bo)

    page = await services.standings.player_page(bo, "Ann", 1)
    assert (page.ratings, page.course) == (before.ratings, before.course)
    assert page.totals.wins == before.totals.wins + 1
    (game,) = (each for each in page.games if each not in before.games)
    assert standing_text.game_line(game)["change"] == "unrated: given up early"
    view = await new_worker().matches.view(ann, game.match_id)
    how, why = (line[0]["text"] for line in game_text.report(view))
    assert (how, why.endswith("this game is unrated.")) == ("Bo resigned.", True)
    assert game_terms.mode(view).endswith("· unrated")


async def test_it_holds_for_that_pair_for_a_day_and_five_moves_each(spent, resign, clock):
    ann, bo, cy = spent

    assert await resign(ann, cy)
    assert await resign(ann, bo, f"{FIVE_EACH}G")
    clock.advance(hours=23)
    assert not await resign(ann, bo, FIVE_EACH)
    clock.advance(hours=1)
    assert await resign(ann, bo)


async def test_long_aborted_played_out_and_unrated_games_are_not_counted(
    services, three, begin, resign
):
    ann, bo, _ = three
    await resign(ann, bo)
    await resign(ann, bo, f"{FIVE_EACH}G")
    await services.matches.concede(bo, await begin(ann, bo, "A"), 1)
    await begin(ann, bo, "AGAGAGA")
    no_touching = Plan("battleship", {"rules": "tetris", "touching": False}, clock=True)
    await services.matches.concede(bo, await begin(ann, bo, ["A1", "A1"], no_touching), 2)

    assert [await resign(ann, bo) for _ in range(2)] == [True, False]


async def test_it_holds_for_a_position_that_is_lost_too(spent, resign):
    assert not await resign(*spent[:2], "DAEA")


async def test_a_quick_line_is_still_rated(services, spent, begin):
    view = await services.matches.view(spent[0], await begin(*spent[:2], "AGAGAGA"))

    assert all(after for _, after in view.ratings)


async def test_running_out_of_time_is_giving_up(services, three, begin, wait):
    ann, bo, _ = three
    rated = []
    for _ in range(3):
        match_id = await begin(
            ann, bo, ["A1", "A1"], Plan("battleship", {"rules": "tetris"}, clock=True)
        )
        for step, cell in (2, "A2"), (4, "A3"), (6, "A4"):
            await services.matches.play(ann, match_id, step, cell)
            await wait(0)
            await wait(60)
        view = await services.matches.view(ann, match_id)
        assert view.ending.reason == "timed out"
        rated.append(bool(view.ratings[0][1]))

    assert rated == [True, True, False]


async def test_a_rematch_of_an_unrated_one_is_for_ratings_again(services, spent, begin, clock):
    ann, bo, _ = spent
    match_id = await begin(ann, bo)
    await services.matches.concede(bo, match_id, 2)
    clock.advance(days=1)

    await services.matches.rematch(ann, match_id, 2)
    rematch_id = (await services.matches.rematch(bo, match_id, 2)).rematch_id
    await seat(services, rematch_id, ann, bo)

    view = await services.matches.view(ann, rematch_id)
    assert (bool(view.ratings[0][0]), view.resigning_is_unrated) == (True, False)
