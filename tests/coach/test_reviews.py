import asyncio
from contextlib import aclosing
from functools import partial

import pytest

from battleship_app.coach import review_queue
from battleship_app.coach.battleship.review_text import commentary
from battleship_app.coach.review_queue import Stage
from battleship_app.computer.battleship import analyst
from battleship_app.core.caller import Caller
from battleship_app.core.fair_queue import Client, Priority
from battleship_app.core.process_pool import ProcessPool
from battleship_app.core.rate_limit import TooFast
from battleship_app.errors import Refusal
from battleship_app.games.protocol import Seat
from battleship_app.games.records import EndReason, Hints
from battleship_app.play.match.match_store import NoSuchGame
from tests.drivers.fleets import NORTH, SOUTH, after, match_between, save

ANN, CY = Caller("ann", "tab"), Caller("cy", "tab")


@pytest.fixture(autouse=True)
def _few_playouts(monkeypatch):
    monkeypatch.setattr(analyst, "PLAYOUTS", 2)
    monkeypatch.setattr(review_queue, "TASKS_A_TURN", 1)
    monkeypatch.setattr("battleship_app.coach.battleship.review_text.PLAYOUTS", 2)


@pytest.fixture
def saved(database):
    async def game(*moves, over=True, match=None, **options):
        match = after(match or match_between(NORTH, SOUTH, **options), *moves)
        match = match.finish(Seat.ONE, EndReason.CONCEDED) if over else match
        await database.write(lambda db: save(db, match))
        return match.id

    return game


async def reviewed(services, tab, match_id):
    """Each state of the review, up to the whole."""
    seen = []
    async with aclosing(services.reviews.watch(tab, match_id)) as reviews:
        while not seen or seen[-1].progress:
            seen.append(await anext(reviews))
    return seen


async def test_the_replay_comes_first_and_the_rest_is_worked_out_once(
    services, new_worker, saved, process_pool
):
    match_id = await saved("A5", "H8", "B5")

    first = await anext(services.reviews.watch(ANN, match_id))
    one, other = await asyncio.gather(*(reviewed(services, ANN, match_id) for _ in range(2)))

    assert (first.results, first.progress) == ({}, {"shots": 0, "fleets": 0})
    assert first.view.game.waters_of(Seat.TWO).afloat == SOUTH
    assert one[-1].results == other[-1].results
    assert [len(results) for results in one[-1].results.values()] in ([3, 4], [4, 3])
    (later,) = await reviewed(new_worker(), ANN, match_id)
    assert (later.results, len(process_pool.asked)) == (one[-1].results, 3 + 4)


async def test_the_odds_are_those_before_a_salvo_and_the_clocks_shots_are_not_graded(
    services, saved
):
    match = after(match_between(NORTH, SOUTH, level="recruit", firing="salvo"), "A5 B5 C5")
    match_id = await saved("H1 D5 H2", match=match.play(Seat.TWO, "A1 A2 A3", by_clock=True))

    review = (await reviewed(services, ANN, match_id))[-1]

    moves, analysis = commentary(review.view, review.results)
    first, _, third = analysis["heat"]
    assert first["odds"][4 * 8 : 4 * 8 + 3] == first["odds"][3 * 8 : 3 * 8 + 3] != [-1] * 3
    assert (third["odds"][4 * 8], "D5" in third["best"]) == (-1, True)
    assert [move["grade"] for move in moves] == ["good", "clock", "weak"]
    you, computer = analysis["cards"]
    assert (computer["skill"], computer["luck"]) == ("–", "+0.0")
    assert (you["name"], len(analysis["moments"])) == ("You", 1)
    assert [fleet["title"] for fleet in analysis["fleets"]] == ["Your fleet", "Recruit’s fleet"]


async def test_a_game_with_no_shot_has_a_review_of_its_fleets(services, saved):
    review = (await reviewed(services, ANN, await saved()))[-1]

    moves, analysis = commentary(review.view, review.results)

    assert (moves, len(analysis["fleets"])) == ([], 2)
    assert analysis["summary"].startswith("This game was too short")


async def test_every_reviews_grades_come_before_any_playout(services, saved, wait, monkeypatch):
    started, go = [], asyncio.Event()

    async def run(kind, task):
        await go.wait()
        started.extend(each.args[0] for each in task.args[0])
        return [20], 0.01

    monkeypatch.setattr(services.runtime.process_pool, "run_when_idle", run)
    games = [await saved("A1", "A1") for _ in range(2)]
    both = asyncio.gather(*(reviewed(services, ANN, match_id) for match_id in games))
    await wait(0)

    go.set()
    await both

    assert started == ["read_chart"] * 4 + ["shots_to_sink"] * 8


async def test_a_flood_of_reviews_gives_up_its_place_and_every_second_turn(
    services, saved, wait, process_pool, monkeypatch
):
    monkeypatch.setattr(review_queue, "MOST_QUEUED", 6)
    shots, go = [], asyncio.Event()

    async def run(kind, task):
        await go.wait()
        shots.extend(str(each.args[2][0]) for each in task.args[0] if each.args[0] == "read_chart")
        return [20], 0.01

    async def ask(person, address, cell):
        match_id = await saved(cell, cell, person_id=person)
        asking = reviewed(services, Caller(person, "tab", address=address), match_id)
        task = asyncio.create_task(asking)
        await wait(0)
        return task

    monkeypatch.setattr(process_pool, "run_when_idle", run)
    flood = [await ask(f"cookie {n}", "flooder", "A1") for n in range(4)]
    ann = await ask("ann", "elsewhere", "B2")

    go.set()

    assert (await ann)[-1].results.keys() == {"shots", "fleets"}
    assert shots[:4] == ["A1", "B2", "A1", "B2"]
    answers = await asyncio.gather(*flood, return_exceptions=True)
    assert [isinstance(answer, TooFast) for answer in answers].count(True) == 2


async def test_a_stage_that_nobody_looks_at_goes_after_every_other(services, saved, wait):
    queue, done = services.review_queue, []
    games = {priority: await saved() for priority in (Priority.OFF_SCREEN, Priority.ON_SCREEN)}
    for rank, (priority, match_id) in enumerate(games.items()):
        tasks = [partial(done.append, priority)]
        queue.add([Stage(match_id, "any", "shots", rank, tasks, client=Client(priority=priority))])

    await wait(0)

    assert done == [Priority.ON_SCREEN, Priority.OFF_SCREEN]


async def test_a_hint_waits_for_one_of_anothers_many(
    services, saved, wait, process_pool, monkeypatch
):
    monkeypatch.setattr("battleship_app.core.process_pool.MOST_PROCESSES", 1)
    served, go = [], asyncio.Event()

    async def run(kind, task):
        await go.wait()

    async def hint(tab):
        match_id = await saved(over=False, person_id=tab.person_id, level="recruit")
        await services.matches.switch_hints(tab, match_id, True)
        async with aclosing(services.hints.watch(tab, match_id)) as hints:
            await anext(hints)
        served.append(tab.address)

    monkeypatch.setattr(process_pool, "_run", run)
    asking = []
    for n, address in enumerate(["flooder"] * 3 + ["elsewhere"]):
        asking.append(asyncio.create_task(hint(Caller(f"cookie {n}", "tab", address=address))))
        await wait(0)

    go.set()
    await asyncio.gather(*asking)

    assert served == ["flooder", "elsewhere", "flooder", "flooder"]


async def test_a_review_waits_while_the_computer_has_a_move_to_make(monkeypatch):
    monkeypatch.setattr("battleship_app.core.process_pool.MOST_PROCESSES", 1)
    order, moved = [], asyncio.Event()

    class Slow(ProcessPool):
        async def _run(self, kind, work, *arguments):
            order.append(work)
            await moved.wait()

    process_pool = Slow()
    move = asyncio.create_task(process_pool.run("battleship", "move", client=Client()))
    review = asyncio.create_task(process_pool.run_when_idle("battleship", "review"))
    for _ in range(10):
        await asyncio.sleep(0)
    assert order == ["move"]

    moved.set()

    await asyncio.gather(move, review)
    assert order == ["move", "review"]


async def test_a_full_queue_and_a_failed_analysis_say_so_after_the_replay(
    services, saved, monkeypatch
):
    match_id = await saved("A1")
    with monkeypatch.context() as full:
        full.setattr(review_queue, "MOST_QUEUED", 0)
        with pytest.raises(TooFast, match="reviews are waiting"):
            await reviewed(services, ANN, match_id)

    monkeypatch.setattr(analyst, "_appraise", partial(divmod, 1))
    async with aclosing(services.reviews.watch(ANN, match_id)) as reviews:
        while not (await anext(reviews)).failed:
            pass
        await services.reviews.share(ANN, match_id, True)
        assert (await anext(reviews)).shared


@pytest.mark.parametrize("options", [{}, {"level": "recruit"}, {"opponent_id": "bo"}])
async def test_an_unfinished_game_has_no_review_and_cannot_be_shared(
    services, saved, process_pool, options
):
    match_id = await saved("A1", "A1", over=False, **options)

    with pytest.raises(Refusal, match="not over yet"):
        await anext(services.reviews.watch(ANN, match_id))
    with pytest.raises(Refusal, match="not over yet"):
        await services.reviews.share(ANN, match_id, True)
    with pytest.raises(NoSuchGame):
        await anext(services.reviews.watch(CY, match_id))
    assert process_pool.asked == []


async def test_a_local_game_is_private_until_shared_and_an_online_one_is_open(services, saved):
    local, online = await saved("A1"), await saved("A1", "A1", opponent_id="bo")
    assert not (await anext(services.reviews.watch(CY, online))).is_own
    for action in anext(services.reviews.watch(CY, local)), services.reviews.share(CY, local, True):
        with pytest.raises(NoSuchGame):
            await action

    await services.reviews.share(ANN, local, True)

    visit = services.reviews.watch(CY, local)
    assert (await anext(visit)).shared
    for action in services.reviews.share(CY, local, False), services.matches.view(CY, local):
        with pytest.raises(NoSuchGame):
            await action
    await services.reviews.share(ANN, local, False)
    with pytest.raises(NoSuchGame):
        await anext(visit)


async def test_hints_follow_the_switch_and_the_shots_and_mark_the_game(services, saved):
    match_id = await saved(over=False, level="recruit")
    async with aclosing(services.hints.watch(ANN, match_id)) as hints:
        assert await anext(hints) is None
        assert not (await services.matches.switch_hints(ANN, match_id, False)).hints

        await services.matches.switch_hints(ANN, match_id, True)
        opening = (await anext(hints))["odds"]
        await services.matches.play(ANN, match_id, 0, "A5")
        after_a_hit = (await anext(hints))["odds"]
        await services.matches.switch_hints(ANN, match_id, False)

        assert await anext(hints) is None
    assert opening == opening[::-1], "they know nothing of where the ships are"
    assert after_a_hit[4 * 8] == -1
    assert after_a_hit[4 * 8 + 1] > opening[4 * 8 + 1]
    assert (await services.matches.view(ANN, match_id)).hints


@pytest.mark.parametrize("options", [{}, {"opponent_id": "bo"}])
async def test_no_other_unfinished_game_gets_odds(services, saved, process_pool, options):
    match_id = await saved(over=False, **options)

    with pytest.raises(Refusal, match="only for games against the computer"):
        await services.matches.switch_hints(ANN, match_id, True)

    assert (await anext(services.hints.watch(ANN, match_id)), process_pool.asked) == (None, [])


async def test_a_nudge_is_for_ones_own_turn_against_the_computer_and_marks_the_game(
    services, saved
):
    match_id, local = await saved(over=False, level="recruit"), await saved(over=False)
    for tab, game, step, refusal in (
        (ANN, local, 0, "only for games against the computer"),
        (ANN, match_id, 1, "moved on"),
        (CY, match_id, 0, "no such game"),
        (ANN, await saved("A1", over=False, level="recruit"), 1, "wait for your turn"),
        (ANN, await saved(level="recruit"), 0, "is over"),
    ):
        with pytest.raises(Refusal, match=refusal):
            await services.hints.nudge(tab, game, step)
    assert not (await services.matches.view(ANN, match_id)).hints

    view, nudge = await services.hints.nudge(ANN, match_id, 0)

    assert (view.hints, nudge["hit"]) == (Hints.OFF, "")
    assert await anext(services.hints.watch(ANN, match_id)) is None


@pytest.mark.parametrize(("seconds", "done"), [(0, [0]), (3600, [0, 1, 2])])
def test_a_turn_at_the_pool_takes_one_task_or_more_until_its_time_is_up(seconds, done):
    assert review_queue._run_some([partial(abs, n) for n in range(3)], seconds)[0] == done
