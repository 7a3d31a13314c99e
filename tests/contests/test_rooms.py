"""A contest that a room plays together: its countdown, its news, its end, and shared devices."""

import json
from dataclasses import replace
from itertools import pairwise

import pytest

from battleship_app.contests.table import table_text
from battleship_app.contests.table.events import latest_event
from battleship_app.contests.table.own_place_text import final_result, rivals
from battleship_app.core.caller import Caller
from battleship_app.errors import Refusal
from battleship_app.web.rich_text import ordinal
from tests.drivers.hunts import TETRIS_CONTEST, fire_all, first, graded, hidden_cells

MAKER, ANN, BO, CY, DEE = (Caller(name, "tab") for name in ("maker", "Ann", "Bo", "Cy", "Dee"))


@pytest.fixture
def started(services, wait):
    async def contest_of(*players, **plan):
        together = replace(TETRIS_CONTEST, **{"waits_for_maker": True} | plan)
        code = await services.contests.create(MAKER, together)
        for tab in players:
            await services.entrants.join(tab, code, tab.person_id)
        if together.waits_for_maker:
            await services.contests.start(MAKER, code)
        await wait(3)
        return code

    return contest_of


@pytest.fixture
def finish(services, sink, database):
    async def next_fleet(tab, code, misses=0, entrant_id=""):
        match_id = await services.entrants.next_hunt(tab, code, entrant_id)
        await sink(tab, match_id, misses)
        await database.settle()
        return match_id

    return next_fleet


async def page_of(services, code, tab=MAKER):
    return table_text.about(await services.contest_tables.view(tab, code), "")


async def test_nobody_begins_until_the_countdown_is_over(services, opened, wait):
    code = await services.contests.create(MAKER, replace(TETRIS_CONTEST, waits_for_maker=True))
    await services.entrants.join(ANN, code, "Ann")
    page = await opened(services.contest_tables.watch(ANN, code))

    await services.contests.start(MAKER, code)
    await wait(2)
    assert (page.shown.table.stage, await services.entrants.next_hunt(ANN, code)) == (
        "starting",
        None,
    )
    await wait(1)

    assert page.shown.table.stage == "open"
    assert await services.entrants.next_hunt(ANN, code)


@pytest.mark.both_databases
async def test_it_closes_ten_seconds_after_the_last_player_has_finished(
    services, started, finish, wait
):
    code = await started(ANN, BO, fleets=3)
    for tab in (ANN, ANN, ANN, BO, BO):
        await finish(tab, code)
    assert not (await page_of(services, code))["is_closing"]

    await finish(BO, code, misses=1)
    await wait(9)
    assert (await page_of(services, code))["is_closing"]
    await wait(1)

    assert (await page_of(services, code))["stage"] == "closed"
    with pytest.raises(Refusal, match="has closed"):
        await services.contests.keep_open(MAKER, code)


@pytest.mark.parametrize("by", ["its maker", "a latecomer"])
async def test_it_is_kept_open(services, started, finish, wait, by):
    code = await started(ANN, hours=1)
    await finish(ANN, code)

    if by == "its maker":
        with pytest.raises(Refusal, match="Only the contest’s maker"):
            await services.contests.keep_open(ANN, code)
        await services.contests.keep_open(MAKER, code)
    else:
        await services.entrants.join(BO, code, "Bo")

    await wait(3599)
    assert (await page_of(services, code))["stage"] == "open"
    await wait(1)
    assert (await page_of(services, code))["stage"] == "closed"


async def test_removing_the_one_who_never_played_ends_it_too(services, started, finish, wait):
    code = await started(ANN, BO)
    await finish(ANN, code)

    (bo,) = (await page_of(services, code, BO))["own"]
    await services.contests.remove_entrant(MAKER, code, bo["id"])
    await wait(10)

    assert (await page_of(services, code))["stage"] == "closed"


async def test_one_over_days_stays_open_for_those_who_have_yet_to_join(
    services, started, finish, wait
):
    await finish(ANN, code := await started(ANN, waits_for_maker=False))

    await wait(60)

    assert (await page_of(services, code))["stage"] == "open"


async def test_a_phone_has_its_neighbours_and_others_news_at_most_every_two_seconds(
    services, started, finish, database, opened, wait
):
    code = await started(ANN, BO, CY, DEE, fleets=3)
    hunts = {tab: await services.entrants.next_hunt(tab, code) for tab in (ANN, BO, CY, DEE)}
    cells = hidden_cells(database, hunts[ANN])
    for hits, tab in enumerate([DEE, CY, BO], 1):
        await fire_all(services, tab, hunts[tab], cells[:hits])
    tables = []

    async def follow():
        async for each in services.hunts.watch_table(CY, hunts[CY]):
            tables.append((services.clock.now(), each))
            yield each

    page = await opened(follow())
    for cell in cells[:4]:
        await fire_all(services, ANN, hunts[ANN], [cell])
        await wait(1)
    for _ in range(3):
        await wait(1)

    times = [at.timestamp() for at, _ in tables]
    assert min(later - earlier for earlier, later in pairwise(times)) >= 2
    shown = rivals(*page.shown)
    assert [(row["name"], row["is_own"]) for row in shown["rows"]] == [
        ("Bo", False),
        ("Cy", True),
        ("Dee", False),
    ]
    assert shown["event"]["text"] == "Ann sank the L"
    assert rivals(page.shown.table, 0)["event"] == {}, "Ann is not told her own news"
    with pytest.raises(Refusal, match="no such game"):
        await anext(services.hunts.watch_table(BO, hunts[CY]))


async def test_a_finished_fleet_is_not_pushed_aside_at_once(
    services, started, finish, database, wait
):
    code = await started(ANN, BO, fleets=3)
    bos = await services.entrants.next_hunt(BO, code)
    cells = hidden_cells(database, bos)

    async def news_after(shots, seconds):
        await wait(seconds)
        await fire_all(services, BO, bos, shots)
        await database.settle()
        return latest_event((await services.contest_tables.view(MAKER, code)).table)["text"]

    await finish(ANN, code, misses=2)

    assert await news_after(cells[:4], 1) == "Ann finished fleet 1 in 18 shots"
    assert await news_after(cells[4:8], 4) == "Bo sank the Block"


async def test_each_player_is_told_their_place_once_it_is_final(services, started, finish):
    code = await started(ANN, BO, CY)
    for misses, tab in enumerate([BO, ANN]):
        await graded(services, tab, await finish(tab, code, misses))
    table = (await services.contest_tables.view(MAKER, code)).table
    assert [final_result(table, each) for each in table.standings] == [{}] * 3

    await services.contests.close(MAKER, code)

    table = (await services.contest_tables.view(MAKER, code)).table
    assert [final_result(table, each) for each in table.standings] == [
        {"place": 1, "title": "You win!", "detail": "1st of 3 · 16 shots"},
        {"place": 2, "title": "2nd of 3", "detail": "17 shots"},
        {"title": "No place", "detail": "No fleet was finished in time."},
    ]
    assert [ordinal(each) for each in (3, 11, 21, 112)] == ["3rd", "11th", "21st", "112th"]


@pytest.mark.both_databases
async def test_a_second_player_on_a_device_gets_an_entry_and_a_hunt_of_their_own(
    services, started, finish
):
    code = await started(ANN, BO, fleets=3)
    _, ann = await services.entrants.join(ANN, code, " ann ")
    anns = await services.entrants.next_hunt(ANN, code)

    for nickname in ("Zoë", ""):
        assert (await services.entrants.join(ANN, code, nickname)).entrant_id is None
    _, zoe = await services.entrants.join(ANN, code, "Zoë", as_new_player=True)
    zoes = await finish(ANN, code, entrant_id=zoe)
    await finish(BO, code)

    assert await services.entrants.next_hunt(ANN, code, ann) == anns != zoes
    assert await services.entrants.next_hunt(ANN, code) is None, "it could be either"
    assert (await services.entrants.join(ANN, code, "ZOË")).entrant_id == zoe
    page = await page_of(services, code, ANN)
    assert [(each["name"], each["play"]) for each in page["own"]] == [
        ("Ann", "Resume"),
        ("Zoë", "Play fleet 2 of 3"),
    ]
    assert page["race_url"] == "", "Ann has yet to finish the fleet that it would show"
    lists = table_text.makers_lists(await services.contest_tables.view(MAKER, code))
    assert lists["sharing"] == ["Ann, Zoë"]
    assert table_text.makers_lists(await services.contest_tables.view(BO, code)) == {}
    with pytest.raises(Refusal, match="Join this contest first"):
        await services.entrants.next_hunt(BO, code, zoe)

    await services.contests.remove_entrant(MAKER, code, zoe)
    assert (await fire_all(services, ANN, anns, ["A1"])).step == 1


async def test_after_a_removal_a_new_player_there_needs_the_makers_yes(services, started):
    code = await started(ANN, BO)
    (ann,) = (await page_of(services, code, ANN))["own"]
    await services.contests.remove_entrant(MAKER, code, ann["id"])
    assert (await services.entrants.join(ANN, code, "Ann")).entrant_id is None

    _, zoe = await services.entrants.join(ANN, code, "Zoë", as_new_player=True)

    assert await services.entrants.next_hunt(ANN, code, zoe) is None
    assert (await page_of(services, code, ANN))["note"] == "Zoë is waiting for the maker’s yes."
    assert "Zoë" not in json.dumps(await page_of(services, code, BO), ensure_ascii=False)
    with pytest.raises(Refusal, match="still waiting"):
        await services.entrants.join(ANN, code, "Max", as_new_player=True)
    with pytest.raises(Refusal, match="Only the contest’s maker"):
        await services.contests.let_in(ANN, code, zoe)
    await services.contests.let_in(MAKER, code, zoe)
    assert await services.entrants.next_hunt(ANN, code)


async def test_an_account_is_not_offered_the_entries_of_a_shared_device(services, started, sign_up):
    code = await started(ANN)
    await services.entrants.join(ANN, code, "Zoë", as_new_player=True)

    assert await services.transfers.offer((await sign_up("Zoe"))._replace(person_id="Ann")) is None


async def test_an_old_code_leads_to_the_latest_round_and_past_ones_are_listed(
    services, started, wait
):
    codes = [await started(ANN)]
    for _ in range(2):
        await services.contests.close(MAKER, codes[-1])
        codes.append(await services.contests.run_again(MAKER, codes[-1]))
        await wait(3 * 24 * 3600)

    for tab in (ANN, BO):
        assert (await services.entrants.join(tab, codes[0], tab.person_id)).code == codes[2]

    for tab, past in (MAKER, codes[1::-1]), (ANN, codes[1::-1]), (BO, []):
        assert [each.id for each in await services.own_contests.past(tab)] == past
    lobby = await first(services.own_contests.watch(BO, services.clock.now().utcoffset()))
    assert [each.code for each in lobby.contests] == codes[2:]


async def test_a_name_that_the_host_removed_does_not_return_as_a_nickname(
    services, started, sign_up
):
    code, rude = await started(ANN), await sign_up("Stinker")
    await services.moderation.rename("Stinker", "Sunny")

    with pytest.raises(Refusal, match="removed"):
        await services.entrants.join(rude, code, "stinker")


async def test_an_end_screen_shows_the_fleet_once_the_contest_closes_by_itself(
    services, started, finish, opened, wait
):
    code = await started(ANN, BO)
    screen = await opened(services.hunts.watch(ANN, await finish(ANN, code)))
    await finish(BO, code)
    await wait(9)
    assert not screen.shown.is_closed

    await wait(1)

    assert screen.shown.is_closed
