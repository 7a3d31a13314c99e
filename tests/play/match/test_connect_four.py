"""The match layer's second game."""

import pytest

from battleship_app.computer.levels import Level
from battleship_app.core.caller import Caller
from battleship_app.errors import Refusal
from battleship_app.play.match.new_match import Plan
from tests.drivers.discs import DRAW
from tests.drivers.seating import challenge_game, seat
from tests.drivers.social_feed import befriend

PLAN = Plan("connect-four", {})
GUEST = Caller("guest", "tab")


async def play(services, match_id, columns, *tabs):
    for step, column in enumerate(columns):
        view = await services.matches.play(tabs[step % len(tabs)], match_id, step, column)
    return view


async def test_a_series_at_one_screen_has_no_hand_over_and_counts_its_draws(services, new_worker):
    first = await services.matches.start(GUEST, PLAN)
    assert first.phase == "turn"

    drawn = await play(services, first.match_id, DRAW, GUEST)
    second = (await new_worker().matches.rematch(GUEST, first.match_id, 42)).rematch_id
    won = await play(services, second, "ABABABA", GUEST)

    assert (drawn.ending.is_draw, drawn.wins, drawn.draws) == (True, (0, 0), 1)
    assert (await new_worker().matches.view(GUEST, second))[:14] == won[:14]
    assert (won.log[0].seat, won.wins, won.draws) == (2, (0, 1), 1)


async def test_what_belongs_to_the_other_game_is_refused_at_no_cost(services):
    plan = Plan("connect-four", {}, Level.RECRUIT)
    match_id = (await services.matches.start(GUEST, plan)).match_id
    matches = services.matches

    for action in (
        matches.show_boards(GUEST, match_id, 0),
        matches.arrange_at_random(GUEST, match_id, 0),
        matches.prepare(GUEST, match_id, 0, {"cell": "A1", "aimed": True}),
        matches.play(GUEST, match_id, 0, "A1"),
    ):
        with pytest.raises(Refusal):
            await action

    assert (await matches.view(GUEST, match_id)).version == 0


async def test_the_computer_replies_and_the_clock_drops_a_disc(services, wait):
    plan = Plan("connect-four", {}, Level.OFFICER, clock=True)
    match_id = (await services.matches.start(GUEST, plan)).match_id
    screen = services.match_watch.watch_match(GUEST, match_id)
    await anext(screen)

    await wait(60)
    await wait(1)

    log = (await services.matches.view(GUEST, match_id)).log
    assert [(move.seat, move.by_clock) for move in log] == [(1, True), (2, False)]
    await screen.aclose()


async def test_a_draw_brings_ratings_together_on_a_ladder_of_its_own(services, three):
    ann, bo, _ = three
    await befriend(services, ann, bo)
    match_id = await challenge_game(services, ann, bo, Plan("connect-four", {}, clock=True))
    await play(services, match_id, "ABABABA", ann, bo)
    for tab in (ann, bo):
        rematch = (await services.matches.rematch(tab, match_id, 7)).rematch_id
    await seat(services, rematch, ann, bo)

    (stronger, weaker) = (await play(services, rematch, DRAW, bo, ann)).ratings

    assert stronger[0].points > stronger[1].points > 1500 > weaker[1].points > weaker[0].points
    record = await services.standings.player_page(GUEST, "Ann", 1)
    assert record.totals == (2, 1, 1, 0, 0)
    assert {game.won for game in record.games} == {True, None}
    assert {name: games for name, (_, games) in record.ratings.items()} == {"connect-four": 2}


async def test_its_queue_is_its_own(services, three):
    ann, bo, cy = three
    asked = (ann, PLAN), (bo, Plan("battleship", {"rules": "tetris"})), (cy, PLAN)
    waiting = [services.queue.wait(tab, plan) for tab, plan in asked]

    match_id = [(await anext(each)).match_id for each in waiting][-1]

    view = await services.matches.view(ann, match_id)
    assert (view.kind, sorted(view.names)) == ("connect-four", ["Ann", "Cy"])
