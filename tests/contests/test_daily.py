import asyncio
from contextlib import aclosing
from datetime import date, timedelta
from random import Random

import pytest

from battleship_app.coach.record.grading import Grading
from battleship_app.contests.lobby_text import daily_text
from battleship_app.core.caller import Caller
from battleship_app.errors import Refusal
from battleship_app.play.match.match_store import NoSuchGame
from tests.drivers.accounts import PASSWORD
from tests.drivers.hunts import ROW_BY_ROW, UTC, fire_all, first, graded, hidden_cells
from tests.drivers.services import Services
from tests.drivers.social_feed import befriend

GUEST = Caller("guest", "tab")
NEW_YEAR = date(2030, 1, 1)  # the clock starts at its first moment in UTC


def hours(count):
    return timedelta(hours=count)


async def calendar(services, tab, offset=UTC):
    return (await first(services.own_contests.watch(tab, offset))).calendar


async def result(services, tab, match_id):
    return await services.daily.result(tab, await graded(services, tab, match_id), UTC)


async def test_racing_workers_draw_one_fleet_and_give_each_person_one_try(
    game_settings, database, clock, process_pool
):
    workers = [Services(game_settings, database, clock, Random(n), process_pool) for n in range(4)]
    people = GUEST, Caller("other", "tab")

    hunts = await asyncio.gather(*(w.daily.play(tab, UTC) for tab in people for w in workers))

    assert (len(set(hunts[:4])), len(set(hunts))) == (1, 2)
    assert hidden_cells(database, hunts[0]) == hidden_cells(database, hunts[-1])
    await database.settle()


async def test_the_date_is_the_players_own_and_none_opens_early(services, clock, database):
    async def title(offset, day=None):
        return (
            await services.matches.view(GUEST, await services.daily.play(GUEST, offset, day))
        ).name

    assert await title(hours(-5)) == "Daily fleet · 31 December 2029"
    clock.advance(hours=9, minutes=59)
    assert await title(hours(14)) == await title(hours(99)) == "Daily fleet · 1 January 2030"
    with pytest.raises(Refusal, match="not begun"):
        await title(hours(99), date(2030, 1, 2))
    clock.advance(minutes=1)
    assert await title(hours(14)) == "Daily fleet · 2 January 2030"

    assert await title(UTC, date(2029, 12, 2)) == "Daily fleet · 2 December 2029"
    with pytest.raises(Refusal, match="last 30 days"):
        await title(UTC, date(2029, 12, 1))


async def test_a_hunt_cannot_be_left_in_any_way_that_shows_the_fleet_or_gives_another_try(
    services, sink, clock, database
):
    matches, match_id = services.matches, await services.daily.play(GUEST, UTC)
    for attempt in (
        matches.concede(GUEST, match_id, 0),
        matches.reset(GUEST, match_id, 0),
        matches.put_away(GUEST, match_id, "Mine"),
        matches.switch_hints(GUEST, match_id, True),
        matches.switch_screen(GUEST, match_id, 0, True),
    ):
        with pytest.raises(Refusal, match=r"hunt cannot|only for games|two at one"):
            await attempt
    await sink(GUEST, match_id)
    for attempt in (matches.rematch(GUEST, match_id, 16), matches.reset(GUEST, match_id, 16)):
        with pytest.raises(Refusal, match="hunt cannot"):
            await attempt

    clock.advance(days=31, hours=11)
    with pytest.raises(Refusal, match="still hunt"):
        await services.reviews.share(GUEST, match_id, True)
    clock.advance(hours=1)
    await services.reviews.share(GUEST, match_id, True)
    await database.write(lambda db: db.exec_driver_sql("UPDATE move SET notation = 'Z99'"))
    with pytest.raises(Refusal, match="hunt cannot be deleted"):
        await matches.reset(GUEST, match_id, 16)


@pytest.mark.slow
async def test_a_streak_takes_each_day_begun_on_the_day_and_is_not_mended(services, sink, clock):
    async def streak():
        return (await calendar(services, GUEST)).streak

    await sink(GUEST, await services.daily.play(GUEST, UTC))
    clock.advance(days=1, hours=23, minutes=59)
    assert await streak() == 1
    across_midnight = await services.daily.play(GUEST, UTC)
    clock.advance(minutes=2)
    await sink(GUEST, across_midnight)
    assert await streak() == 2

    only_opened = await services.daily.play(GUEST, UTC)
    clock.advance(days=1, hours=3)
    assert await streak() == 0
    await sink(GUEST, only_opened)
    assert await streak() == 0
    clock.advance(days=1)
    await sink(GUEST, await services.daily.play(GUEST, UTC, date(2030, 1, 4)))
    await sink(GUEST, await services.daily.play(GUEST, UTC))
    assert await streak() == 1


@pytest.mark.parametrize("finishes", [True, False])
async def test_after_midnight_the_lobby_says_how_long_yesterdays_hunt_can_keep_the_streak(
    services, sink, clock, database, wait, finishes
):
    await sink(GUEST, await services.daily.play(GUEST, hours(2)))
    clock.advance(days=1)
    unfinished = await services.daily.play(GUEST, hours(2))
    assert daily_text(await calendar(services, GUEST, hours(2)))["last_chance"] == ""
    clock.advance(hours=22, minutes=10)
    await database.settle()

    async with aclosing(services.own_contests.watch(GUEST, hours(2))) as views:
        card = daily_text((await anext(views)).calendar)
        assert card["last_chance"] == "Finish by 03:00 to keep your streak."
        assert card["last_chance_url"] == "/daily?date=2030-01-02"
        assert card["line"] == "1-day streak"
        changing = asyncio.ensure_future(anext(views))
        await wait(2 * 3600 + 49 * 60)
        assert not changing.done()
        await (sink(GUEST, unfinished) if finishes else wait(60))
        after = (await changing).calendar

    assert (after.streak, daily_text(after)["last_chance"]) == (2 if finishes else 0, "")


async def test_a_last_chance_is_only_for_a_hunt_that_was_begun_on_its_day(services, clock):
    late = Caller("late", "tab")
    await services.daily.play(GUEST, UTC)
    clock.advance(days=1, minutes=10)
    await services.daily.play(late, UTC, NEW_YEAR)

    cards = [daily_text(await calendar(services, tab)) for tab in (GUEST, late)]

    assert [each["last_chance"] for each in cards] == ["Finish by 03:00 to start a streak.", ""]


async def test_the_lobbys_calendar_turns_at_the_players_midnight(services, wait):
    watcher = services.own_contests.watch(GUEST, hours(2))
    assert (await anext(watcher)).calendar.today == NEW_YEAR
    turning = asyncio.ensure_future(anext(watcher))

    await wait(22 * 3600 - 1)
    assert not turning.done()
    await wait(1)

    assert (await turning).calendar.today == date(2030, 1, 2)


async def test_the_result_has_par_the_spread_and_friends_but_no_unbelievable_score(
    services, three, sink, database
):
    ann, bo, cy = three
    await befriend(services, ann, bo)
    hunts = [await services.daily.play(tab, UTC) for tab in three]
    await sink(bo, hunts[1])
    for tab, match_id in (ann, hunts[0]), (cy, hunts[2]):
        shots = len((await fire_all(services, tab, match_id, ROW_BY_ROW)).log)
    await database.settle()

    seen = await result(services, ann, hunts[0])

    assert seen.spread == {shots: 2}
    assert [(name, hunt.shots) for name, hunt in seen.friends] == [("Bo", 16)]
    assert 16 <= seen.par < 45
    assert not (await graded(services, bo, hunts[1])).hunt.in_spread


async def test_a_hunt_whose_worker_died_is_graded_by_the_sweeper(
    services, new_worker, sink, database, monkeypatch
):
    def skills():
        with database.reader.begin() as db:
            return db.exec_driver_sql("SELECT skill FROM hunt").scalars().all()

    with monkeypatch.context() as dying:
        dying.setattr(Grading, "start_job", lambda *_: None)
        await sink(GUEST, await services.daily.play(GUEST, UTC))
    assert skills() == [None]

    await new_worker().housekeeping.sweep()
    await database.settle()

    assert 0 < skills()[0] <= 1


async def test_deleting_an_account_deletes_its_hunts(services, sign_up, sink, database):
    ann = await sign_up("Ann")
    await sink(ann, await services.daily.play(ann, UTC))

    await services.profiles.delete(ann.client_token, PASSWORD, "address")

    with database.reader.begin() as db:
        assert db.exec_driver_sql("SELECT count(*) FROM match").scalar() == 0


async def test_an_accounts_hunt_is_neither_watched_by_friends_nor_on_its_page(
    services, three, sink
):
    ann, bo, _ = three
    await befriend(services, ann, bo)
    await sink(ann, match_id := await services.daily.play(ann, UTC))

    for watcher in (services.match_watch.watch_match, services.reviews.watch, services.hunts.watch):
        with pytest.raises(NoSuchGame):
            await first(watcher(bo, match_id))
    assert not any((await services.standings.player_page(bo, "Ann", 1)).totals)
