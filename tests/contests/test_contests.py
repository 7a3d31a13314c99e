import asyncio
from dataclasses import replace

import pytest
from sqlalchemy import event

from battleship_app.contests import entrants
from battleship_app.contests.contest_codes import NoSuchContest
from battleship_app.core.addresses import read_code
from battleship_app.core.caller import Caller
from battleship_app.core.rate_limit import TooFast
from battleship_app.errors import Refusal
from tests.drivers.accounts import PASSWORD
from tests.drivers.hunts import TETRIS_CONTEST, fire_all, first, hidden_cells

MAKER, ANN, BO, CY = (
    Caller(name, "tab", address="school") for name in ("maker", "ann", "bo", "cy")
)


@pytest.fixture
def create(services):
    async def contest_of(*players, **plan):
        code = await services.contests.create(MAKER, replace(TETRIS_CONTEST, **plan))
        for tab in players:
            await services.entrants.join(tab, code, tab.person_id.capitalize())
        return code

    return contest_of


async def table(services, code):
    view = await services.contest_tables.view(MAKER, code)
    return [(s.place, s.entrant.nickname, len(s.finished), s.shots) for s in view.table.standings]


async def id_of(services, tab, code):
    return (await services.contest_tables.view(tab, code)).own[0].entrant.id


async def test_the_table_ranks_by_fleets_then_shots_and_equal_results_share_a_place(
    services, create, sink, database
):
    dee, eve = Caller("dee", "tab"), Caller("eve", "tab")
    code = await create(eve, dee, CY, BO, ANN, fleets=3)
    for tab, misses in (ANN, 9), (ANN, 9), (BO, 1), (CY, 1), (dee, 2):
        await sink(tab, await services.entrants.next_hunt(tab, code), misses)
    under_way = await services.entrants.next_hunt(BO, code)
    await fire_all(services, BO, under_way, hidden_cells(database, under_way)[:3])
    await database.settle()

    assert await table(services, code) == [
        (1, "Ann", 2, 50),
        (2, "Bo", 1, 17),
        (2, "Cy", 1, 17),
        (4, "Dee", 1, 18),
        (None, "Eve", 0, 0),
    ]


async def test_equal_shots_are_ranked_by_skill(services, create, database):
    code = await create(ANN, BO)
    for tab in ANN, BO:
        match_id = await services.entrants.next_hunt(tab, code)
        cells = hidden_cells(database, match_id)
        await fire_all(services, tab, match_id, cells if tab is ANN else cells[::2] + cells[1::2])
    await database.settle()

    better, worse = (await services.contest_tables.view(MAKER, code)).table.standings

    assert (better.place, worse.place, better.shots, worse.shots) == (1, 2, 16, 16)
    assert better.skill > worse.skill


async def test_nobody_fires_before_the_start_or_after_the_close(services, create, clock, wait):
    code = await create(ANN, waits_for_maker=True, hours=1)
    assert await services.entrants.next_hunt(ANN, code) is None
    clock.advance(hours=5)
    await services.contests.start(MAKER, code)
    clock.advance(seconds=3)
    match_id = await services.entrants.next_hunt(ANN, code)
    clock.advance(minutes=59)
    await services.matches.play(ANN, match_id, 0, "A1")
    ending = asyncio.create_task(first(services.hunts.watch(ANN, match_id)))
    await wait(0)

    clock.advance(minutes=1)

    with pytest.raises(Refusal, match="closed"):
        await services.matches.play(ANN, match_id, 1, "A2")
    with pytest.raises(Refusal, match="closed"):
        await services.entrants.join(BO, code, "Bo")
    assert (await ending).view.phase == "over"
    with pytest.raises(Refusal, match="closed"):  # the same, once the end has been saved
        await services.matches.play(ANN, match_id, 1, "A2")


@pytest.mark.parametrize("how", ["close", "remove"])
async def test_a_hunt_that_the_maker_ends_takes_no_shot_and_shows_no_ship(
    services, new_worker, create, how
):
    code = await create(ANN)
    match_id = await services.entrants.next_hunt(ANN, code)
    await services.matches.play(ANN, match_id, 0, "A1")

    if how == "close":
        await new_worker().contests.close(MAKER, code)
    else:
        await new_worker().contests.remove_entrant(MAKER, code, await id_of(services, ANN, code))

    with pytest.raises(Refusal, match="closed"):
        await services.matches.play(ANN, match_id, 1, "A2")
    view = (await first(services.hunts.watch(ANN, match_id))).view
    assert [chart.afloat for chart in view.game.charts] == [(), ()]
    with pytest.raises(Refusal, match="no review"):
        await first(services.reviews.watch(ANN, match_id))


async def test_only_the_maker_renames_removes_closes_and_runs_again(services, create, database):
    code, contests = await create(ANN, BO), services.contests
    ann, bo = await id_of(services, ANN, code), await id_of(services, BO, code)
    before = hidden_cells(database, await services.entrants.next_hunt(ANN, code))
    for attempt in (
        contests.rename_entrant(ANN, code, bo, "Loser"),
        contests.remove_entrant(ANN, code, bo),
        contests.start(ANN, code),
        contests.close(ANN, code),
        contests.run_again(ANN, code),
        services.contest_tables.view_as_maker(ANN, code),
    ):
        with pytest.raises(Refusal, match="Only the contest’s maker"):
            await attempt
    with pytest.raises(Refusal, match="has that nickname"):
        await contests.rename_entrant(MAKER, code, ann, "BO")

    await contests.rename_entrant(MAKER, code, ann, "Anna")
    await contests.remove_entrant(MAKER, code, bo)
    await contests.close(MAKER, code)
    rerun = await contests.run_again(MAKER, code)

    assert rerun == await contests.run_again(MAKER, code) != code
    assert await table(services, rerun) == [(None, "Anna", 0, 0)]
    assert hidden_cells(database, await services.entrants.next_hunt(ANN, rerun)) != before
    await services.entrants.join(BO, rerun, "Bo again", as_new_player=True)
    assert await services.entrants.next_hunt(BO, rerun) is None, "the maker is asked first"
    assert len(await table(services, rerun)) == 1


async def test_nicknames_and_the_limit_on_players(services, create, sign_up, monkeypatch):
    monkeypatch.setattr(entrants, "MOST_ENTRANTS", 3)
    code, join = await create(ANN), services.entrants.join
    for nickname, why in (" ", "Type a nickname"), ("x" * 21, "at most 20"), (" aNN", "has that"):
        with pytest.raises(Refusal, match=why):
            await join(BO, code, nickname)

    await join(ANN, code, "Another name")
    await join(await sign_up("Zoë"), code.lower(), "")
    answers = await asyncio.gather(
        join(BO, code, "=1+1 <b>🙂"), join(CY, code, "Cy"), return_exceptions=True
    )

    assert sorted(str(answer).startswith("This contest is full") for answer in answers) == [
        False,
        True,
    ]
    names = {name for _, name, _, _ in await table(services, code)}
    assert names in ({"Ann", "Zoë", "=1+1 <b>🙂"}, {"Ann", "Zoë", "Cy"})


@pytest.mark.parametrize(
    "typed", ["bcd234", " BCD 234 ", "bcd-234", "http://host/contest/BCD234/", "\uff22CD234"]
)
def test_a_code_is_read_as_people_type_it(typed):
    assert read_code(typed) == "BCD234"


@pytest.mark.slow
async def test_a_guesser_is_stopped_and_their_class_is_not(services, create, clock):
    code, unseen, view = await create(ANN), await create(), services.contest_tables.view

    for cookie in range(60):
        guesser = Caller(f"guesser {cookie}", "tab", address="school")
        for _ in range(10):
            with pytest.raises(NoSuchContest):
                await view(guesser, "no")
        with pytest.raises(TooFast, match=r"wrong codes\."):
            await view(guesser, code)

    await services.entrants.join(BO, code, "Bo")
    with pytest.raises(TooFast, match="your network"):
        await view(CY, unseen)
    clock.advance(minutes=10)
    assert await view(CY, unseen)


async def test_guessing_codes_is_bounded_whatever_cookie_and_address_are_claimed(services, create):
    code, unseen, view = await create(ANN), await create(), services.contest_tables.view
    attempts = services.invites._attempts
    attempts.wrong_codes_on_site = attempts.wrong_codes_on_site._replace(most=20)

    for number, refusal in enumerate([NoSuchContest] * 20 + [TooFast]):
        with pytest.raises(refusal):
            await view(Caller(f"guesser {number}", "tab", address=f"at {number}"), "no")

    with pytest.raises(TooFast, match="on this site"):
        await view(Caller("guesser", "tab", address="anywhere"), unseen)
    await services.entrants.join(BO, code, "Bo")


async def test_a_replay_needs_the_viewer_to_have_finished_that_fleet_or_a_closed_contest(
    services, create, sink
):
    code = await create(ANN, BO, CY, fleets=3)
    for tab, misses in (ANN, 0), (ANN, 0), (BO, 1), (BO, 1), (CY, 2):
        await sink(tab, await services.entrants.next_hunt(tab, code), misses)

    race = await services.races.race(CY, code, 1)

    assert [len(view.log) for view in race.views] == [18, 16]
    for tab, fleet in (CY, 2), (MAKER, 1), (ANN, 3):
        with pytest.raises(Refusal, match="must have finished"):
            await services.races.race(tab, code, fleet)
    await services.contests.close(MAKER, code)
    race = await services.races.race(MAKER, code, 2, await id_of(services, BO, code))
    assert [len(view.log) for view in race.views] == [17, 16]


async def test_many_shots_and_many_pages_cost_one_read_a_second(services, create, database, wait):
    code = await create(ANN)
    match_id, seen, reads = await services.entrants.next_hunt(ANN, code), [], []

    async def page(tab):
        async for view in services.contest_tables.watch(tab, code):
            seen.append(view.table.standings[0].under_way.shots)

    pages = [asyncio.create_task(page(tab)) for tab in (MAKER, BO, CY)]
    await wait(0)
    await fire_all(services, ANN, match_id, ["A1", "B1", "C1"])
    event.listen(database.reader, "begin", reads.append)
    await wait(1)
    await wait(60)

    assert (seen[-3:], len(reads)) == ([3, 3, 3], 1)
    for each in pages:
        each.cancel()


async def test_a_deleted_account_leaves_the_table_and_its_contest_goes_on(services, sign_up, sink):
    zoe = await sign_up("Zoë")
    code = await services.contests.create(zoe, TETRIS_CONTEST)
    for tab in zoe, ANN:
        await services.entrants.join(tab, code, tab.username or "Ann")
        await sink(tab, await services.entrants.next_hunt(tab, code))

    await services.profiles.delete(zoe.client_token, PASSWORD, "address")

    assert await table(services, code) == [(1, "Ann", 1, 16)]


async def test_the_sweeper_deletes_old_contests_and_keeps_their_guests_until_then(
    services, create, sink, clock, database
):
    played, unstarted = await create(ANN, BO), await create(CY, waits_for_maker=True)
    for tab in (MAKER, BO):
        await first(services.match_watch.watch_lobby(tab))
    await sink(ANN, await services.entrants.next_hunt(ANN, played))
    await database.settle()

    clock.advance(days=31)
    await services.housekeeping.sweep()
    assert len(await table(services, played)) == 2
    with pytest.raises(NoSuchContest):
        await table(services, unstarted)

    clock.advance(days=336)
    await services.housekeeping.sweep()
    with database.reader.begin() as db:
        tables = "contest", "entrant", "hunt", "match", "contest_fleet"
        assert {db.exec_driver_sql(f"SELECT count(*) FROM {t}").scalar() for t in tables} == {0}
