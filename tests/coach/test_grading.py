"""How grading shares its time, and what it leaves stored."""

import asyncio
from contextlib import aclosing

import pytest

from battleship_app.coach import review_queries, review_queue
from battleship_app.computer.battleship import analyst, appraisal
from battleship_app.contests.choices import contest_plan
from battleship_app.core.caller import Caller
from tests.drivers.hunts import UTC, fire_all, first, graded, hidden_cells

STRANGER = Caller("stranger", "tab")
TEN_SHIPS = {"rules": "custom", "size": "12", "fleet": ",".join(["xo.xx"] * 10)}


@pytest.fixture(autouse=True)
async def _grading(services, monkeypatch):
    monkeypatch.setattr(analyst, "PLAYOUTS", 1)
    task = asyncio.create_task(services.record_grading.keep_grading())
    yield
    task.cancel()


@pytest.fixture
def finish(services, database):
    async def sink_all(tab, match_id):
        await fire_all(services, tab, match_id, hidden_cells(database, match_id))
        return match_id

    return sink_all


async def skills_of(services, tab):
    return (await first(services.records.watch(tab, UTC), lambda record: record.skills)).skills


@pytest.mark.slow
@pytest.mark.parametrize("dialect", ["sqlite"])
@pytest.mark.parametrize(("form", "seconds_a_shot"), [(TEN_SHIPS, 0.15), ({}, 0.02)])
async def test_ten_hunts_of_a_contest_delay_a_strangers_record_at_most_threefold(
    services, finish, process_pool, monkeypatch, clock, wait, form, seconds_a_shot
):
    """Each position holds the pool for a set time on the test's clock."""
    spent, run = [0.0], process_pool._run

    def read_chart(chart, _aimed):
        spent[0] += seconds_a_shot if chart.rules.size == 12 else 0.02
        return {"odds": [100] * len(chart.rules.cells), "exact": False, "empty": []}

    async def run_slowly(*arguments):
        before, result = spent[0], await run(*arguments)
        if spent[0] > before:
            await clock.sleep(spent[0] - before)
        return result

    code = await services.contests.create(Caller("maker", "tab"), contest_plan(form))
    players = [Caller(f"player {number}", "tab") for number in range(10)]
    for tab in players:
        await services.entrants.join(tab, code, tab.person_id)
    hunts = [await services.entrants.next_hunt(tab, code) for tab in players]
    daily = await services.daily.play(STRANGER, UTC)
    await wait(0)
    monkeypatch.setattr(appraisal, "read_chart", read_chart)
    monkeypatch.setattr(review_queue, "perf_counter", lambda: spent[0])
    monkeypatch.setattr(process_pool, "_run", run_slowly)
    for tab, match_id in [*zip(players, hunts, strict=True), (STRANGER, daily)]:
        await finish(tab, match_id)

    began, grading = clock.now(), asyncio.create_task(skills_of(services, STRANGER))
    while not grading.done():
        await wait(0.01)

    alone = 16 * 0.02
    assert alone < (clock.now() - began).total_seconds() <= 3 * alone
    monkeypatch.setattr(process_pool, "_run", run)
    await wait(1)
    assert all([await skills_of(services, tab) for tab in players])


async def test_only_the_latest_odds_are_stored_and_a_review_works_older_ones_out_again(
    services, finish, database, monkeypatch, wait
):
    monkeypatch.setattr(review_queries, "MOST_CACHED", 2)

    async def reviewed(tab, match_id):
        async with aclosing(services.reviews.watch(tab, match_id)) as states:
            return await anext(each.results async for each in states if not each.progress)

    async def play(tab):
        match_id = await finish(tab, await services.daily.play(tab, UTC))
        await wait(0)
        return match_id

    oldest = await play(STRANGER)
    review, skills = await reviewed(STRANGER, oldest), await skills_of(services, STRANGER)
    later = [await play(Caller(f"player {number}", "tab")) for number in range(3)]

    query = "SELECT match_id, stage FROM review"
    rows = await database.read(lambda db: db.exec_driver_sql(query).all())
    assert set(rows) == {(oldest, "fleets"), (later[1], "shots"), (later[2], "shots")}
    assert await skills_of(services, STRANGER) == skills
    assert await reviewed(STRANGER, oldest) == review


async def test_a_hunt_is_assessed_once_for_both_its_result_and_the_record(
    services, finish, monkeypatch, wait
):
    assessed, assess = [], services.record_grading._assess

    async def note(match_id, seat):
        assessed.append(match_id)
        return await assess(match_id, seat)

    monkeypatch.setattr(services.record_grading, "_assess", note)
    match_id = await finish(STRANGER, await services.daily.play(STRANGER, UTC))
    await wait(0)

    hunt = (await graded(services, STRANGER, match_id)).hunt
    assert await skills_of(services, STRANGER) == [hunt.skill]
    assert assessed == [match_id]
