import asyncio
from contextlib import aclosing
from dataclasses import replace

import pytest
from sqlalchemy import event

from battleship_app.contests.lobby_text import contest_entry
from battleship_app.contests.own_contests import MOST_LISTED
from battleship_app.contests.shared_reads import DRAWN_TOGETHER
from battleship_app.core.caller import Caller
from tests.drivers.full_contests import FLEETS, full_rounds
from tests.drivers.hunts import TETRIS_CONTEST, UTC, first

MAKER, ANN, BO, CY = (Caller(name, "tab") for name in ("maker", "ann", "bo", "cy"))


async def lobby(services, tab):
    entries = map(contest_entry, (await first(services.own_contests.watch(tab, UTC))).contests)
    return [(each["line"], each["play"], each["news"]) for each in entries]


async def test_each_player_sees_their_own_progress_and_who_else_has_finished(services, sink, clock):
    code = await services.contests.create(MAKER, TETRIS_CONTEST)
    for tab in ANN, BO, CY:
        await services.entrants.join(tab, code, tab.person_id.capitalize())
    assert await lobby(services, ANN) == [("Fleet 1 of 1", "Play", "")]

    await services.entrants.next_hunt(CY, code)
    for misses, tab in enumerate((ANN, BO)):
        clock.advance(seconds=1)
        await sink(tab, await services.entrants.next_hunt(tab, code), misses)

    assert await asyncio.gather(*(lobby(services, tab) for tab in (MAKER, ANN, BO, CY))) == [
        [("Your contest", "", "Bo and 1 more have finished")],
        [("You took 16 shots", "", "Bo has finished")],
        [("You took 17 shots", "", "Ann has finished")],
        [("Fleet 1 of 1", "Resume", "Bo and 1 more have finished")],
    ]
    removed = (await services.contest_tables.view(BO, code)).own[0].entrant.id
    await services.contests.remove_entrant(MAKER, code, removed)
    assert await lobby(services, BO) == []
    assert await lobby(services, CY) == [("Fleet 1 of 1", "Resume", "Ann has finished")]


async def test_a_browser_lists_the_newest_of_its_guest_and_its_account_until_a_day_after_the_close(
    services, sign_up, clock
):
    account = await sign_up("Zoe")
    guest, codes = Caller(account.person_id, "tab"), []
    for number in range(MOST_LISTED + 2):
        clock.advance(seconds=1)
        maker = account if number % 2 else guest
        codes.append(await services.contests.create(maker, replace(TETRIS_CONTEST, hours=1)))
    await services.entrants.join(account, codes[-2], "")

    listing = (await first(services.own_contests.watch(account, UTC))).contests

    assert [each.code for each in listing] == codes[::-1][:MOST_LISTED]
    assert [each.code for each in listing if each.entry] == [codes[-2]]
    clock.advance(hours=25)
    assert await lobby(services, account) == []


@pytest.mark.slow
async def test_one_read_tells_every_lobby_that_someone_has_finished(services, database, sink, wait):
    players = [Caller(f"player {number}", "tab") for number in range(2 * DRAWN_TOGETHER)]
    people = [tab.person_id for tab in players]
    *_, code = await full_rounds(services, database, people, 5, finished_in_last=FLEETS - 1)
    news, statements = {}, []

    async def page(tab):
        async for _, listing in services.own_contests.watch(tab, UTC):
            news[tab] = next(contest_entry(each)["news"] for each in listing if each.code == code)

    pages = [asyncio.create_task(page(tab)) for tab in players[1:]]
    for _ in range(3):
        await wait(1)
    await sink(players[0], await services.entrants.next_hunt(players[0], code))
    await database.settle()

    @event.listens_for(database.reader, "before_cursor_execute")
    def note(_connection, _cursor, statement, *_):
        statements.append(statement)

    for _ in range(3):
        await wait(1)

    assert list(news.values()) == ["Player 0 has finished"] * len(pages)
    assert sum(each.startswith("SELECT") for each in statements) == 3
    for each in pages:
        each.cancel()


async def test_a_lobby_with_a_contest_still_follows_the_daily_fleet(services, sink, wait):
    await services.contests.create(ANN, TETRIS_CONTEST)
    async with aclosing(services.own_contests.watch(ANN, UTC)) as views:
        assert (await anext(views)).calendar.streak == 0
        changing = asyncio.ensure_future(anext(views))

        await sink(ANN, await services.daily.play(ANN, UTC))
        await wait(1)

        calendar, contests = await changing
    assert (calendar.streak, len(contests)) == (1, 1)
