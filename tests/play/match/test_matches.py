import asyncio
from dataclasses import replace
from random import Random

import pytest
from sqlalchemy import event

from battleship_app.computer.levels import Level
from battleship_app.core.caller import Caller
from battleship_app.core.rate_limit import TooFast
from battleship_app.errors import Refusal
from battleship_app.games.battleship.rule_sets import RULE_SETS
from battleship_app.play.match import match_queries as stored
from battleship_app.play.match import matches as module
from battleship_app.play.match.match_store import NoSuchGame
from battleship_app.play.match.matches import Stale, TooManyGames
from battleship_app.play.match.new_match import Plan
from tests.drivers.fleets import NORTH, SOUTH, all_but_the_last_shot, match_between
from tests.drivers.services import Services

ANN = Caller("ann", "tab")
TETRIS = Plan("battleship", {"rules": "tetris"})


async def start(services):
    return (await services.matches.start(ANN, TETRIS)).match_id


@pytest.fixture
async def finished(services, database, clock):
    match = match_between(NORTH, SOUTH)
    await database.write(lambda db: stored.add(db, match, clock.now()))
    for moves, cell in enumerate([*all_but_the_last_shot(), "F8"]):
        await services.matches.show_boards(ANN, match.id, moves)
        view = await services.matches.play(ANN, match.id, moves, cell)
    return view


async def test_of_many_shots_at_once_on_many_workers_one_lands(services, new_worker):
    match_id = await start(services)
    await services.matches.show_boards(ANN, match_id, 0)
    workers = [services, new_worker()] * 4

    answers = await asyncio.gather(
        *(each.matches.play(ANN, match_id, 0, f"A{row}") for row, each in enumerate(workers, 1)),
        return_exceptions=True,
    )

    assert sum(isinstance(answer, Stale) for answer in answers) == 7
    assert (await services.matches.view(ANN, match_id)).step == 1


async def test_a_move_is_one_commit_and_no_read(services, database):
    match_id = await start(services)
    await services.matches.show_boards(ANN, match_id, 0)
    used = []
    event.listen(database.writer, "commit", lambda _: used.append("commit"))
    event.listen(database.reader, "begin", lambda _: used.append("read"))

    await services.matches.play(ANN, match_id, 0, "A1")

    assert used == ["commit"]


async def test_a_wrong_id_and_another_persons_game_get_the_same_answer(services):
    match_id = await start(services)

    with pytest.raises(NoSuchGame) as wrong_id:
        await services.matches.view(ANN, "nothing")
    with pytest.raises(NoSuchGame) as stranger:
        await services.matches.view(Caller("eve", ANN.client_token), match_id)

    assert str(wrong_id.value) == str(stranger.value)


async def test_two_rematches_at_once_make_one_game(services, new_worker, finished):
    one, other = await asyncio.gather(
        *(each.matches.rematch(ANN, finished.match_id, 31) for each in (services, new_worker()))
    )

    assert one.rematch_id == other.rematch_id
    assert len((await anext(services.match_watch.watch_lobby(ANN))).unfinished) == 1


async def test_reset_discards_the_whole_series(services, finished):
    rematch_id = (await services.matches.rematch(ANN, finished.match_id, 31)).rematch_id

    await services.matches.reset(ANN, rematch_id, 0)

    with pytest.raises(NoSuchGame):
        await services.matches.view(ANN, finished.match_id)


async def test_resetting_an_old_end_screen_spares_the_game_that_followed(services, finished):
    rematch_id = (await services.matches.rematch(ANN, finished.match_id, 31)).rematch_id

    await services.matches.reset(ANN, finished.match_id, 31)

    with pytest.raises(NoSuchGame):
        await services.matches.view(ANN, finished.match_id)
    assert (await services.matches.view(ANN, rematch_id)).wins == (1, 0)


async def test_new_games_are_limited_in_rate(services, clock):
    for _ in range(60):
        await start(services)

    with pytest.raises(TooFast, match="Try again in 60 s"):
        await start(services)
    clock.advance(seconds=60)
    assert await start(services)


async def test_unfinished_games_are_limited_in_number(services, monkeypatch):
    monkeypatch.setattr(module, "MOST_UNFINISHED_GAMES", 1)
    match_id = await start(services)

    with pytest.raises(TooManyGames):
        await start(services)
    await services.matches.reset(ANN, match_id, 0)
    assert await start(services)


async def test_the_sweeper_takes_only_old_games_in_which_nobody_moved(services, clock, finished):
    rematch = (await services.matches.rematch(ANN, finished.match_id, 31)).rematch_id
    await start(services)
    named = (await services.matches.start(ANN, replace(TETRIS, name="Later"))).match_id
    played = await start(services)
    await services.matches.show_boards(ANN, played, 0)
    await services.matches.play(ANN, played, 0, "A1")
    clock.advance(days=29)
    recent = await start(services)
    clock.advance(days=2)

    await services.housekeeping.sweep()

    kept = (await anext(services.match_watch.watch_lobby(ANN))).unfinished
    assert {game.match_id for game in kept} == {rematch, named, played, recent}
    assert (await services.matches.view(ANN, finished.match_id)).phase == "over"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Sunday \t evening\r\n", "Sunday evening"),
        ("\ufeffCafe\u0301\0", "Café"),
        ("\u202e<b>Ann</b>", "<b>Ann</b>"),
        ("é" * 40, "é" * 40),
        ("\u200d", ""),
    ],
)
async def test_a_name_is_tidied_and_kept_as_text(services, new_worker, typed, kept):
    view = await services.matches.start(ANN, replace(TETRIS, name=typed))

    assert (await new_worker().matches.view(ANN, view.match_id)).name == kept


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"name": "x" * 41}, "at most 40"),
        ({"player_names": ("x" * 21, "")}, "at most 20"),
        ({"player_names": ("Ann", " ann")}, "different names"),
        ({"options": {"rules": "chess"}}, "tetris, classic"),
        ({"options": {"rules": "tetris", "firing": "wild"}}, "single, salvo, streak"),
    ],
)
async def test_a_bad_plan_is_refused_with_its_cause(services, asked, cause):
    with pytest.raises(Refusal, match=cause):
        await services.matches.start(ANN, replace(TETRIS, **asked))

    assert (await anext(services.match_watch.watch_lobby(ANN))).unfinished == []


async def test_one_placers_late_clicks_cannot_act_for_the_other(services):
    matches = services.matches
    match_id = (await matches.start(ANN, replace(TETRIS, by_hand=True))).match_id
    requests = matches.show_boards, matches.arrange_at_random, matches.ready
    for request in requests:
        await request(ANN, match_id, -2)

    for request in requests:
        with pytest.raises(Stale):
            await request(ANN, match_id, -2)

    view = await matches.view(ANN, match_id)
    assert (view.phase, view.to_act) == ("handover", 2)


async def test_an_address_cannot_fill_the_database_by_changing_its_cookie(
    game_settings, database, clock, process_pool
):
    limited = replace(game_settings, new_games_per_day=3)
    services = Services(limited, database, clock, Random(1), process_pool)
    plan = Plan("battleship", {"rules": "tetris"}, name="Kept for good")
    guests = (Caller(f"guest {n}", "tab", address="203.0.113.7") for n in range(9))
    for _ in range(2):
        await services.matches.start(next(guests), plan)
    await services.invites.create(next(guests), plan)

    for begin in (services.matches.start, services.invites.create):
        with pytest.raises(Refusal, match=r"from your network.*24 hours"):
            await begin(next(guests), plan)
    await services.matches.start(next(guests)._replace(address="203.0.113.8"), plan)
    clock.advance(days=1)
    await services.matches.start(next(guests), plan)


@pytest.mark.parametrize(
    "plan", [replace(TETRIS, level=Level.RECRUIT), Plan("connect-four", {})], ids=lambda p: p.kind
)
async def test_side_by_side_is_refused_where_there_are_no_hand_overs(services, plan):
    view = await services.matches.start(ANN, plan)

    with pytest.raises(Refusal, match="for two at one screen"):
        await services.matches.switch_screen(ANN, view.match_id, 0, True)


async def test_a_plan_for_side_by_side_does_not_hide_the_fleet_against_the_computer(services):
    plan = replace(TETRIS, level=Level.RECRUIT, side_by_side=True)

    view = await services.matches.start(ANN, plan)

    assert not view.side_by_side
    assert len(view.game.waters_of(view.viewer).afloat) == 4


async def test_a_later_change_to_a_preset_alters_no_saved_game(services, new_worker, monkeypatch):
    match_id, rules = await start(services), RULE_SETS["tetris"]

    monkeypatch.setitem(RULE_SETS, "tetris", replace(RULE_SETS["classic"], title="Changed"))

    assert (await new_worker().matches.view(ANN, match_id)).game.rules == rules
    assert (await services.matches.start(ANN, TETRIS)).game.rules.title == "Changed"
