"""The computer's moves and the clock's, on time that the test controls."""

import asyncio
from concurrent.futures import BrokenExecutor
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from unittest.mock import AsyncMock

import pytest

from battleship_app.computer.levels import Level
from battleship_app.core.caller import Caller
from battleship_app.core.process_pool import ProcessPool
from battleship_app.core.tokens import new_id
from battleship_app.play.match.match_store import NoSuchGame
from battleship_app.play.match.new_match import Plan
from tests.drivers.databases import locked
from tests.drivers.fleets import APART, NORTH, SOUTH, after, match_between, save
from tests.drivers.rule_options import EVERY_OPTION, option_id

ANN = Caller("ann", "tab")


@pytest.fixture
def saved(database):
    async def save_match(*moves, own=NORTH, **options):
        match = after(match_between(own, SOUTH, **options), *moves)
        await database.write(lambda db: save(db, match))
        return match.id

    return save_match


@asynccontextmanager
async def on_screen(services, match_id, tab=ANN):
    async with aclosing(services.match_watch.watch_match(tab, match_id)) as views:
        yield await anext(views)


async def test_the_computer_answers_after_a_pause_with_no_tab_open(services, saved, wait):
    match_id = await saved(level="officer")
    await services.matches.play(ANN, match_id, 0, "A1")

    await wait(0.7)
    assert (await services.matches.view(ANN, match_id)).phase == "waiting"
    await wait(0.1)

    view = await services.matches.view(ANN, match_id)
    assert (view.phase, view.step) == ("turn", 2)


async def test_a_move_that_was_due_at_a_crash_is_made_once(services, new_worker, saved, wait):
    match_id = await saved("A1", level="officer")

    async with on_screen(services, match_id), on_screen(new_worker(), match_id):
        await wait(5)
        await wait(5)

    assert (await services.matches.view(ANN, match_id)).step == 2


@pytest.mark.parametrize("same_worker", [True, False])
async def test_no_move_lands_in_a_game_that_was_given_up(
    services, new_worker, saved, wait, same_worker
):
    match_id = await saved(level="officer")
    await services.matches.play(ANN, match_id, 0, "A1")

    await (services if same_worker else new_worker()).matches.concede(ANN, match_id, 1)
    await wait(5)

    view = await services.matches.view(ANN, match_id)
    assert (view.ending.winner, len(view.log)) == (2, 1)


async def test_no_move_brings_back_a_game_that_was_reset(services, saved, wait, caplog):
    match_id = await saved(level="officer")
    await services.matches.play(ANN, match_id, 0, "A1")

    await services.matches.reset(ANN, match_id, 1)
    await wait(5)

    with pytest.raises(NoSuchGame):
        await services.matches.view(ANN, match_id)
    assert caplog.records == []


async def test_a_move_that_could_not_be_saved_is_made_later(
    services, saved, wait, database, clock, caplog
):
    match_id = await saved(level="officer")
    await services.matches.play(ANN, match_id, 0, "A1")
    await wait(0)

    with locked(database):
        clock.advance(seconds=1)
        while "tried again" not in caplog.text:
            await database.read(lambda _: None)
    await wait(1)
    await wait(1)

    assert (await services.matches.view(ANN, match_id)).step == 2


async def test_what_the_computer_is_shown_does_not_depend_on_unhit_ships(
    new_worker, saved, wait, process_pool
):
    for fleet in (NORTH, APART):  # both have the L in the corner
        match_id = await saved("A1", "A1", "B1", "H8", "C1", own=fleet, level="admiral")
        async with on_screen(new_worker(), match_id):
            await wait(1)

    one, other = process_pool.asked
    assert one == other


@pytest.mark.sampled(every=7)
@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("options", EVERY_OPTION, ids=option_id)
async def test_the_computer_answers_under_every_option(services, wait, level, options):
    view = await services.matches.start(ANN, Plan("battleship", options, level))
    while not any(move.seat == 2 for move in view.log):
        if view.phase == "turn":
            cells = view.game.charts[1].open_cells[: view.game.shots_due]
            await services.matches.play(ANN, view.match_id, view.step, " ".join(map(str, cells)))
        await wait(1)
        view = await services.matches.view(ANN, view.match_id)

    assert len(view.game.charts[0].shots) == (3 if options["firing"] == "salvo" else 1)


async def test_when_time_runs_out_the_aim_is_filled_at_random_and_fired(services, saved, wait):
    match_id = await saved(turn_limit=60, firing="salvo")
    async with on_screen(services, match_id):
        await wait(500)  # the hand-over is not on the clock
        await services.matches.show_boards(ANN, match_id, 0)
        await wait(30)
        view = await services.matches.prepare(ANN, match_id, 0, {"cell": "C3", "aimed": True})
        assert view.seconds_left == 30
        await wait(29)
        assert (await services.matches.view(ANN, match_id)).log == ()

        await wait(1)

        view = await services.matches.view(ANN, match_id)
    (move,) = view.log
    assert (move.by_clock, move.notation[:3], len(move.notation.split())) == (True, "C3 ", 3)
    assert (view.phase, view.seconds_left, view.seconds_played) == ("handover", 60, 560)


async def test_no_time_passes_while_no_tab_shows_the_game(services, new_worker, saved, wait):
    match_id = await saved(turn_limit=60, level="recruit")
    async with on_screen(services, match_id):
        await wait(20)
    await wait(3600)

    restarted = new_worker()
    async with on_screen(restarted, match_id) as view:
        assert (view.seconds_left, view.seconds_played) == (40, 20)
        await wait(40)

    assert (await restarted.matches.view(ANN, match_id)).log[0].by_clock


async def test_a_tab_in_the_background_stops_the_clock(services, saved, wait):
    match_id = await saved(turn_limit=60, level="recruit")
    async with on_screen(services, match_id):
        await wait(20)
        await services.match_watch.set_visible(ANN, match_id, False)
        await wait(3600)

        assert (await services.match_watch.set_visible(ANN, match_id, True)).seconds_left == 40
        await wait(40)

    assert (await services.matches.view(ANN, match_id)).log[0].by_clock


async def test_time_runs_until_the_last_tab_has_left_and_is_counted_once(services, saved, wait):
    match_id = await saved(level="recruit")
    async with on_screen(services, match_id):
        async with on_screen(services, match_id, Caller("ann", "second")):
            await wait(10)
        await wait(90)
    await wait(1000)

    view = await services.matches.view(ANN, match_id)
    assert (view.seconds_played, view.seconds_left, view.log) == (100, None, ())


class HeldPool(ProcessPool):
    """One process, which makes no move until `go` is set. It records the level of each."""

    def __init__(self):
        super().__init__()
        self.levels, self.go = [], asyncio.Event()

    async def _run(self, kind, work, view, seat, level, seed):
        self.levels.append(level)
        await self.go.wait()
        return work(view, seat, Level.RECRUIT, seed)


class TestTakingTurns:
    @pytest.fixture
    def process_pool(self, monkeypatch):
        monkeypatch.setattr(f"{ProcessPool.__module__}.MOST_PROCESSES", 1)
        return HeldPool()

    @pytest.fixture
    async def thinking(self, services, saved, wait):
        """Opens a game in which the computer is to move, and perhaps hides its tab."""
        async with AsyncExitStack() as screens:

            async def open_game(person, address, level, *, shown=True):
                tab = Caller(person, new_id(), address=address)
                match_id = await saved("A1", person_id=person, level=level)
                await screens.enter_async_context(on_screen(services, match_id, tab))
                await services.match_watch.set_visible(tab, match_id, shown)
                await wait(0)
                return tab, match_id

            yield open_game
        await wait(0)

    @pytest.mark.parametrize(
        ("cookies", "address"), [(1, "elsewhere"), (10, "elsewhere"), (1, "school")]
    )
    async def test_a_move_waits_for_one_of_anothers_ten(
        self, thinking, process_pool, wait, cookies, address
    ):
        for n in range(10):
            await thinking(f"flooder {n % cookies}", "school", "admiral")
        await thinking("ann", address, "recruit")

        process_pool.go.set()
        await wait(1)

        assert process_pool.levels == ["admiral", "recruit", *["admiral"] * 9]

    async def test_games_on_a_screen_go_first_however_they_began(
        self, services, thinking, process_pool, wait
    ):
        await thinking("ann", "one", "admiral")
        await thinking("bo", "two", "admiral", shown=False)
        back_again = await thinking("cy", "three", "officer", shown=False)
        await thinking("di", "four", "recruit")
        await services.match_watch.set_visible(*back_again, True)

        process_pool.go.set()
        await wait(1)

        assert process_pool.levels == ["admiral", "officer", "recruit", "admiral"]

    async def test_a_move_that_finds_the_queue_full_is_made_later(
        self, services, thinking, process_pool, wait, monkeypatch, caplog
    ):
        monkeypatch.setattr(f"{ProcessPool.__module__}.MOST_QUEUED", 2)
        games = [await thinking("flooder", "school", "admiral") for _ in range(5)]
        games.append(await thinking("ann", "elsewhere", "recruit"))

        process_pool.go.set()
        await wait(0)
        assert process_pool.levels == ["admiral", "recruit", "admiral"]
        await wait(1)
        await wait(1)

        assert [(await services.matches.view(*game)).step for game in games] == [2] * 6
        assert caplog.records == []


async def test_a_move_whose_process_died_is_made_later(
    services, saved, wait, process_pool, monkeypatch
):
    match_id = await saved(level="officer")
    with monkeypatch.context() as broken:
        broken.setattr(process_pool, "_run", AsyncMock(side_effect=BrokenExecutor))
        await services.matches.play(ANN, match_id, 0, "A1")
        await wait(0.9)
    assert (await services.matches.view(ANN, match_id)).step == 1

    await wait(1)
    await wait(1)

    assert (await services.matches.view(ANN, match_id)).step == 2
