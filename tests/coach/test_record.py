import asyncio
from contextlib import aclosing
from datetime import timedelta

import pytest
from sqlalchemy import update

from battleship_app.coach.record.record_text import milestone_lines, record_text
from battleship_app.coach.record.result_queries import RESULT
from battleship_app.computer.levels import Level
from battleship_app.contests.transfer.transfers import Part
from battleship_app.core.caller import Caller
from battleship_app.games.match import Phase
from battleship_app.play.match import match_queries
from battleship_app.play.match.new_match import Plan
from battleship_app.play.wording.plans import plan_from
from battleship_app.sweeps import sweep_guests
from tests.drivers.accounts import PASSWORD
from tests.drivers.discs import DRAW
from tests.drivers.fleets import NORTH, SOUTH, cell_names, match_between
from tests.drivers.hunts import UTC, fire_all, first, hidden_cells, with_misses
from tests.drivers.seating import invited_game

ANN = Caller("ann", "tab")
RECRUIT = Plan("battleship", {"rules": "tetris"}, Level.RECRUIT)


@pytest.fixture
def win(services, database, clock, wait):
    """Sinks the computer's fleet, after so many misses."""

    async def play(tab=ANN, misses=0, level="recruit", nudge=False):
        match = match_between(NORTH, SOUTH, tab.person_id, level, firing="streak")
        await database.write(lambda db: match_queries.add(db, match, clock.now()))
        if nudge:
            await services.hints.nudge(tab, match.id, 0)
        for cell in with_misses(cell_names(*SOUTH), misses):
            while (view := await services.matches.view(tab, match.id)).phase is Phase.WAITING:
                await wait(1)
            await services.matches.play(tab, match.id, view.step, cell)
        return match.id

    return play


@pytest.fixture
async def grading(services):
    task = asyncio.create_task(services.record_grading.keep_grading())
    yield
    task.cancel()


async def page_of(services, tab, graded=False):
    def is_ready(record):
        return not (graded and any(tally.ungraded for tally in record.tallies))

    return record_text(await first(services.records.watch(tab, UTC), is_ready))


def scores(page, kind="battleship"):
    (table,) = (each for each in page["tables"] if each["kind"] == kind)
    return {r["opponent"]: "-".join(r["plain"]) for r in table["rows"] if set(r["plain"]) != {"0"}}


async def lose(services, tab, plan=RECRUIT):
    view = await services.matches.start(tab, plan)
    await services.matches.concede(tab, view.match_id, 0)
    return view.match_id


async def test_results_outlive_a_reset_and_games_with_hints_are_apart(services, win):
    reset = await win(misses=2)
    await win(nudge=True)
    await lose(services, ANN)
    await lose(services, ANN, Plan("connect-four", {}, Level.ADMIRAL))
    await lose(services, ANN, Plan("battleship", {"rules": "tetris"}))
    await services.matches.reset(ANN, reset, (await services.matches.view(ANN, reset)).step)

    page = await page_of(services, ANN)

    assert scores(page) == {"recruit": "1-1-0"}
    assert scores(page, "connect-four") == {"admiral": "0-1-0"}
    assert page["tables"][0]["rows"][0]["practice"] == "1 won, 0 lost"
    assert page["bests"] == [["tetris", "Tetris fleet", "18"]]
    next_steps = [each["url"] for each in page["suggestions"]]
    assert next_steps[:2] == ["/?opponent=computer&level=officer", "/daily"]


async def test_a_first_win_and_a_new_best_are_told_once_and_never_with_hints(services, win):
    games = [await win(nudge=True), await win(misses=2), await win(misses=2), await win(misses=1)]
    games += [await win(level="admiral"), await lose(services, ANN)]

    told = [milestone_lines(await services.records.milestones(ANN, each)) for each in games]

    assert told == [
        [],
        ["Your first win against Recruit!"],
        [],
        ["New best: 17 shots, down from 18 (Tetris fleet)."],
        ["Your first win against Admiral!", "New best: 16 shots, down from 17 (Tetris fleet)."],
        [],
    ]
    assert await services.records.milestones(Caller("cy", "tab"), games[1]) is None


@pytest.mark.parametrize(
    ("form", "is_practice"),
    [
        ({"headstart": "10"}, True),
        ({"rules": "custom", "fleet": "x"}, True),
        ({"rules": "custom", "fleet": "x,x,x,x,x,x,x,x,x,x"}, True),
        ({"rules": "custom", "fleet": "xxxxx,xxxx"}, True),
        ({"rules": "custom", "fleet": "xxxxx,xxxxx"}, False),
    ],
)
async def test_a_win_with_a_head_start_or_a_tiny_fleet_is_counted_apart(
    services, database, form, is_practice
):
    plan = plan_from(form | {"opponent": "computer", "level": "admiral", "firing": "streak"})
    match_id = (await services.matches.start(ANN, plan)).match_id
    await fire_all(services, ANN, match_id, hidden_cells(database, match_id))

    page = await page_of(services, ANN)
    told = milestone_lines(await services.records.milestones(ANN, match_id))

    if is_practice:
        assert (told, scores(page), page["bests"]) == ([], {}, [])
        assert page["tables"][0]["rows"][2]["practice"] == "1 won, 0 lost"
        assert page["suggestions"][0]["url"] == "/?opponent=computer&level=recruit"
    else:
        assert (told, scores(page)) == (["Your first win against Admiral!"], {"admiral": "1-0-0"})


async def test_an_accounts_record_is_on_every_device_and_goes_with_the_account(
    services, sign_up, database
):
    home = await sign_up("Ann")
    guest, away = Caller(home.person_id, "tab"), home._replace(person_id="phone")
    await lose(services, guest)
    await services.transfers.answer(home, {Part.GAMES})
    match_id = (await services.matches.start(home, RECRUIT)).match_id
    await services.matches.concede(guest, match_id, 0)  # as the computer would, with no account

    assert scores(await page_of(services, away)) == {"recruit": "0-2-0"}
    assert scores(await page_of(services, guest)) == {}

    unfinished = (await services.matches.start(home, RECRUIT)).match_id
    await services.profiles.delete(home.client_token, PASSWORD, "address")
    await services.matches.concede(guest, unfinished, 0)

    owners = await database.read(
        lambda db: db.exec_driver_sql("SELECT person_id FROM result").all()
    )
    assert owners == [(guest.person_id,)]


async def test_online_games_count_for_both_and_aborted_ones_for_neither(services, three):
    ann, bo, _ = three
    for moves in (DRAW, ""):
        match_id = await invited_game(services, ann, bo, Plan("connect-four", {}, clock=True))
        for step, column in enumerate(moves):
            await services.matches.play((ann, bo)[step % 2], match_id, step, column)
    await services.matches.concede(ann, match_id, 0)

    for tab in (ann, bo):
        assert scores(await page_of(services, tab), "connect-four") == {"online": "0-0-1"}


async def test_a_guest_who_has_only_a_record_is_not_swept_away(services, database, clock):
    await first(services.match_watch.watch_lobby(ANN))
    await services.matches.reset(ANN, await lose(services, ANN), 0)

    await database.write(lambda db: sweep_guests(db, clock.now() + timedelta(days=1)))

    assert scores(await page_of(services, ANN)) == {"recruit": "0-1-0"}


@pytest.mark.slow
async def test_the_skill_chart_ends_at_the_last_game_that_has_a_skill(
    services, win, grading, database, clock, wait
):
    dates = []
    for _ in range(3):
        last = await win(misses=1)
        dates.append(clock.now().timestamp())
        clock.advance(days=1)
    await wait(0)
    too_short = update(RESULT).filter_by(match_id=last).values(skill=None)
    await database.write(lambda db: db.execute(too_short))

    assert (await page_of(services, ANN, graded=True))["skill"]["ends"] == dates[:2]


@pytest.mark.slow
async def test_games_are_graded_once_with_nobody_looking_and_the_grades_are_kept(
    services, win, grading, process_pool, database, wait
):
    games = [await win(misses=3), await win(misses=1, nudge=True)]
    hunt = await services.daily.play(ANN, UTC)
    await fire_all(services, ANN, hunt, with_misses(hidden_cells(database, hunt), 4))
    await wait(0)
    asked = len(process_pool.asked)
    await services.matches.reset(ANN, games[0], (await services.matches.view(ANN, games[0])).step)

    page = await page_of(services, ANN)
    review = await first(services.reviews.watch(ANN, games[1], most_stages=1))
    await wait(0)

    assert (page["grading"], review.progress, len(process_pool.asked)) == ("", {}, asked)
    assert (page["trend"], len(page["skill"]["lines"][0].split())) == ("in your last 2 games", 2)
    assert page["mistakes"][0]["how_often"].endswith("in your last 2 games.")
    (played,) = (day for month in page["months"] for day in month["days"] if day["medal"])
    assert (page["daily"][0], played["medal"]) == (["played", "1"], "gold")
    assert "20 shots" in played["label"]


async def test_a_game_that_is_reset_before_its_turn_is_graded_all_the_same(services, win):
    match_id = await win(misses=3)
    await services.matches.reset(ANN, match_id, (await services.matches.view(ANN, match_id)).step)
    task = asyncio.create_task(services.record_grading.keep_grading())

    page = await page_of(services, ANN, graded=True)
    task.cancel()

    assert page["trend"] == "in your last game"


async def test_what_a_restart_left_ungraded_is_graded_when_the_record_is_opened(
    services, new_worker, win
):
    kept, deleted = await win(misses=3), await win()
    await services.matches.reset(ANN, deleted, 16)
    restarted = new_worker()
    task = asyncio.create_task(restarted.record_grading.keep_grading())

    page = await page_of(restarted, ANN, graded=True)
    task.cancel()

    assert (page["trend"], scores(page)) == ("in your last game", {"recruit": "2-0-0"})
    assert page["suggestions"][0]["url"] == f"/game/{kept}/retry"


async def test_a_review_that_is_opened_no_longer_waits_behind_the_others(
    services, win, process_pool, monkeypatch, wait
):
    match_id, stuck = await win(), asyncio.Event()
    monkeypatch.setattr(process_pool, "run_when_idle", lambda *_: stuck.wait())
    task = asyncio.create_task(services.record_grading.keep_grading())
    await wait(0)
    (stage,) = services.review_queue.stages_of(match_id).values()
    before = stage.client.priority

    async with aclosing(services.reviews.watch(ANN, match_id, most_stages=1)) as reviews:
        await anext(reviews)
        watching = asyncio.ensure_future(anext(reviews))
        await wait(0)
        watching.cancel()
        await asyncio.wait([watching])
    task.cancel()
    services.review_queue.close()

    assert stage.client.priority < before
