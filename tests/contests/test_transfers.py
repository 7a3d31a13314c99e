"""A browser may be shared: what its guest did goes to an account only on a yes."""

import asyncio
from contextlib import aclosing
from dataclasses import replace

import pytest

from battleship_app.computer.battleship import analyst
from battleship_app.computer.levels import Level
from battleship_app.contests.transfer.offer_text import offer_lines
from battleship_app.contests.transfer.transfers import Part
from battleship_app.core.caller import Caller, SignedOut
from battleship_app.errors import Refusal
from battleship_app.play.match.match_store import NoSuchGame
from battleship_app.play.match.new_match import Plan
from tests.drivers.accounts import PASSWORD
from tests.drivers.hunts import TETRIS_CONTEST, UTC, fire_all, first, hidden_cells

GUEST, TEACHER = Caller("shared", "tab"), Caller("teacher", "tab")
EVERYTHING = set(Part)


@pytest.fixture
async def services(new_worker, database, monkeypatch):
    monkeypatch.setattr(analyst, "PLAYOUTS", 2)
    yield new_worker()
    await database.settle()


@pytest.fixture
async def home(sign_up):
    return await sign_up("Ann")


@pytest.fixture
def here(home):
    """The same account, on the guest's browser."""
    return home._replace(person_id=GUEST.person_id)


@pytest.fixture
def daily(services, database):
    async def play(tab, shots=None):
        match_id = await services.daily.play(tab, UTC)
        await fire_all(services, tab, match_id, hidden_cells(database, match_id)[:shots])
        return match_id

    return play


async def lose(services, tab):
    view = await services.matches.start(tab, Plan("battleship", {"rules": "tetris"}, Level.RECRUIT))
    await services.matches.concede(tab, view.match_id, 0)
    return view.match_id


async def contest(services, maker, name="Maths"):
    return await services.contests.create(maker, replace(TETRIS_CONTEST, name=name, fleets=3))


async def remove(services, tab, code):
    (own,) = (await services.contest_tables.view(tab, code)).own
    await services.contests.remove_entrant(TEACHER, code, own.entrant.id)


async def offered(services, tab, **how):
    offer = await services.transfers.offer(tab, **how)
    return [line["text"] for line in offer_lines(offer)] if offer else []


async def record(services, tab):
    """The number of games against each opponent, and the streak."""
    found = await first(services.records.watch(tab, UTC))
    return {each.opponent: each.games for each in found.tallies}, found.calendar.streak


@pytest.mark.slow
async def test_the_offer_names_everything_and_no_page_moves_it(services, here, daily, clock):
    for _ in range(5):
        await daily(GUEST)
        clock.advance(days=1)
    lost = await lose(services, GUEST)
    await services.entrants.join(GUEST, await contest(services, TEACHER), "Sunny")
    await contest(services, GUEST, "Party")

    assert await record(services, here) == ({}, 0)
    await services.records.milestones(here, lost)

    assert await offered(services, here) == [
        "The daily fleets of 5 January, 4 January, 3 January and 2 more",
        "1 finished game",
        "Playing as Sunny in “Maths”",
        "Running the contest “Party”",
    ]
    assert await record(services, GUEST) == ({"hunt": 5, "recruit": 1}, 5)


@pytest.mark.parametrize("guests_shots", [1, None])
async def test_where_both_tried_a_date_each_keeps_its_own(
    services, home, here, daily, clock, guests_shots
):
    await daily(GUEST)
    clock.advance(days=1)
    guests = await daily(GUEST, guests_shots)
    clock.advance(minutes=1)
    own = await daily(home)
    assert await offered(services, here) == ["The daily fleet of 1 January"]

    await services.transfers.answer(here, EVERYTHING)

    assert [await services.daily.play(tab, UTC) for tab in (home, here, GUEST)] == [
        own,
        own,
        guests,
    ]
    assert await record(services, home) == ({"hunt": 2}, 2)
    assert await record(services, GUEST) == (({}, 0) if guests_shots else ({"hunt": 1}, 1))


async def test_a_page_that_was_only_opened_is_no_try(services, home, here, daily, database):
    await daily(GUEST, 0)
    assert await offered(services, here) == []
    played, opened = await daily(GUEST), await daily(home, 0)

    asking, other = (services.match_watch.watch_match(tab, opened) for tab in (here, home))
    async with aclosing(asking), aclosing(other):
        for watcher in (asking, other):
            await anext(watcher)
        told = asyncio.ensure_future(anext(asking))

        assert await services.transfers.answer(here, EVERYTHING) == {opened: played}

        with pytest.raises(NoSuchGame):
            await anext(other)
        await database.settle()
        assert told.cancel(), "that tab would leave for the lobby, and not for the new hunt"
        await asyncio.wait([told])

    assert await services.daily.play(home, UTC) == played
    with pytest.raises(NoSuchGame):
        await services.matches.view(GUEST, played)


async def test_a_first_shot_since_the_offer_keeps_the_accounts_own_hunt(
    services, home, here, daily
):
    guests = await daily(GUEST)
    await lose(services, GUEST)
    assert len(await offered(services, here)) == 2
    own = await daily(home, 1)

    await services.transfers.answer(here, EVERYTHING)

    assert [await services.daily.play(tab, UTC) for tab in (home, GUEST)] == [own, guests]


async def test_only_what_is_ticked_moves(services, home, here, daily):
    await daily(GUEST)
    await lose(services, GUEST)
    code = await contest(services, GUEST)

    await services.transfers.answer(here, {Part.GAMES})

    assert await record(services, home) == ({"recruit": 1}, 0)
    assert await record(services, GUEST) == ({"hunt": 1}, 1)
    with pytest.raises(Refusal, match="maker"):
        await services.contests.close(home, code)


async def test_a_no_holds_for_that_account_until_the_browser_has_something_new(
    services, here, sign_up, clock
):
    await lose(services, GUEST)
    other = (await sign_up("Bo"))._replace(person_id=GUEST.person_id)

    await services.transfers.answer(here, set())

    assert await offered(services, here) == []
    assert await offered(services, here, even_if_answered=True) == ["1 finished game"]
    assert await offered(services, other) == ["1 finished game"]
    clock.advance(seconds=1)
    await lose(services, GUEST)
    assert await offered(services, here) == ["2 finished games"]


async def test_a_contest_that_is_brought_over_can_be_run_from_both(services, home, here):
    code = await contest(services, GUEST)

    await services.transfers.answer(here, EVERYTHING)

    assert await offered(services, here, even_if_answered=True) == []
    assert len((await first(services.own_contests.watch(home, UTC))).contests) == 1
    for closer, rerunner in (GUEST, home), (home, GUEST):
        assert (await services.contest_tables.view(closer, code)).is_maker
        await services.contests.close(closer, code)
        code = await services.contests.run_again(rerunner, code)
    await services.profiles.delete(home.client_token, PASSWORD, "address")
    assert (await services.contest_tables.view(GUEST, code)).is_maker
    assert not (await services.contest_tables.view(home, code)).is_maker


async def test_an_entry_is_the_guests_until_it_is_brought_over(services, home, here, database):
    await services.entrants.join(GUEST, code := await contest(services, TEACHER), "Sunny")
    sunk = await services.entrants.next_hunt(GUEST, code)
    await fire_all(services, GUEST, sunk, hidden_cells(database, sunk))
    second = await services.entrants.next_hunt(GUEST, code)
    assert (await first(services.own_contests.watch(here, UTC))).contests == []
    with pytest.raises(Refusal, match="Join this contest"):
        await services.entrants.next_hunt(here, code)
    await database.settle()

    async with aclosing(services.contest_tables.watch(here, code)) as views:
        assert (await anext(views)).own == []
        await services.transfers.answer(here, EVERYTHING)
        assert (await asyncio.wait_for(anext(views), 10)).own[0].entrant.nickname == "Sunny"

    assert await services.entrants.next_hunt(home, code) == second
    assert (await services.matches.play(home, second, 0, "A1")).step == 1
    assert await record(services, home) == ({"hunt": 1}, 0)


async def test_a_removal_never_moves(services, home, here):
    await services.entrants.join(GUEST, code := await contest(services, TEACHER), "Rude")
    await remove(services, GUEST, code)
    await lose(services, GUEST)
    assert await offered(services, here) == ["1 finished game"]

    await services.transfers.answer(here, EVERYTHING)

    assert not (await services.contest_tables.view(here, code)).was_removed
    await services.entrants.join(here, code, "")
    assert await services.entrants.next_hunt(here, code) == await services.entrants.next_hunt(
        home, code
    )
    assert (await services.entrants.join(GUEST, code, "Polite")).entrant_id is None
    with pytest.raises(Refusal, match="removed you"):
        await services.entrants.next_hunt(GUEST, code)


@pytest.mark.parametrize("is_removed", [False, True])
async def test_an_account_keeps_its_own_entry_or_removal(services, home, here, is_removed):
    code = await contest(services, TEACHER)
    await services.entrants.join(GUEST, code, "Sunny")
    await services.entrants.join(home, code, "")
    if is_removed:
        await remove(services, home, code)

    with pytest.raises(Refusal, match="nothing to bring"):
        await services.transfers.answer(here, EVERYTHING)

    view = await services.contest_tables.view(here, code)
    assert view.was_removed if is_removed else view.own[0].entrant.nickname == "Ann"


async def test_only_an_account_on_that_browser_can_take_anything(services, home, here):
    await lose(services, GUEST)

    with pytest.raises(Refusal, match="nothing to bring"):
        await services.transfers.answer(home, EVERYTHING)
    await services.profiles.delete(home.client_token, PASSWORD, "address")
    for tab in (GUEST, here):
        with pytest.raises(SignedOut):
            await services.transfers.answer(tab, EVERYTHING)

    assert await record(services, GUEST) == ({"recruit": 1}, 0)
