import asyncio
from collections import Counter
from contextlib import aclosing
from dataclasses import replace
from random import Random

import pytest
from sqlalchemy import event, text

from battleship_app.core.caller import Caller
from battleship_app.errors import Refusal
from battleship_app.online.invites.invites import NoSuchInvite
from battleship_app.play.match.new_match import Plan
from tests.drivers.seating import invited_game, seat

TETRIS = Plan("battleship", {"rules": "tetris", "firing": "single", "touching": True}, clock=True)
GUEST = Caller("guest", "tab")


def with_options(**options):
    return replace(TETRIS, options=TETRIS.options | options)


async def found(services, tab, plan=TETRIS):
    async with aclosing(services.queue.wait(tab, plan)) as waits:
        return [wait async for wait in waits][-1].match_id


async def test_two_who_queue_for_one_rule_set_play_its_plain_game(services, sign_up):
    ann, bo = await sign_up("Ann"), await sign_up("Bo")
    fancy = replace(with_options(firing="salvo", touching=False), by_hand=True)

    one, two = await asyncio.gather(found(services, ann, fancy), found(services, bo))
    await seat(services, one, ann, bo)

    views = [await services.matches.view(tab, one) for tab in (ann, bo)]
    assert one == two
    assert [view.phase for view in views] == ["placing", "waiting"]
    assert (views[0].game.firing, views[0].game.rules.touching) == ("single", True)


async def test_nobody_is_matched_with_themselves_another_rule_set_or_one_who_left(
    services, sign_up
):
    ann, bo, cy = [await sign_up(name) for name in ("Ann", "Bo", "Cy")]
    closed = services.queue.wait(cy, TETRIS)
    await anext(closed)
    await closed.aclose()
    asked = [
        (ann, TETRIS),
        (ann._replace(person_id="phone"), TETRIS),
        (bo, with_options(rules="classic")),
    ]
    waiting = [services.queue.wait(tab, plan) for tab, plan in asked]

    for each in waiting:
        await anext(each)

    assert [await services.match_watch.current_match(tab) for tab in (ann, bo, cy)] == [None] * 3
    for tab in (ann, bo, cy):
        assert (await anext(services.pending_games.watch(tab))).unseated == []


async def test_a_guest_cannot_queue(services):
    with pytest.raises(Refusal, match="Log in"):
        await found(services, GUEST)


async def test_a_refresh_keeps_the_time_waited(services, sign_up, clock):
    ann = await sign_up("Ann")
    async with aclosing(services.queue.wait(ann, TETRIS)) as waits:
        await anext(waits)
        clock.advance(seconds=40)

    assert (await anext(services.queue.wait(ann, TETRIS))).seconds == 40


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(5))
async def test_when_many_join_and_leave_at_once_nobody_is_in_two_games(
    services, sign_up, database, seed
):
    rng, people = Random(seed), [await sign_up(f"P{number}") for number in range(14)]
    told = {}

    async def visit(person):
        tabs = [person._replace(client_token=str(number)) for number in range(rng.randint(1, 3))]
        for _ in range(rng.randrange(20)):
            await asyncio.sleep(0)
        waits = [services.queue.wait(tab, TETRIS) for tab in tabs]
        on_joining = [each.match_id for each in await asyncio.gather(*map(anext, waits))]
        if rng.random() < 0.5:
            on_leaving = [await services.queue.leave(tab) for tab in tabs]
            told[person.account_id] = {*on_joining, *on_leaving} - {None}
        return waits

    open_tabs = await asyncio.gather(*map(visit, people))

    seats = await database.read(
        lambda db: db.execute(text("SELECT person_id, match_id FROM seat")).all()
    )
    assert set(Counter(person for person, _ in seats).values()) == {1}
    for person, match_ids in told.items():
        assert match_ids == {match_id for seated, match_id in seats if seated == person}
    assert len({each.account_id for each in people} - set(dict(seats)) - set(told)) <= 1
    await asyncio.gather(*(each.aclose() for waits in open_tabs for each in waits))


async def test_one_who_is_playing_is_led_back_to_that_game(services, sign_up):
    ann, bo = await sign_up("Ann"), await sign_up("Bo")
    match_id, _ = await asyncio.gather(found(services, ann), found(services, bo))
    await seat(services, match_id, ann, bo)

    assert await found(services, ann) == await services.queue.leave(ann) == match_id
    with pytest.raises(Refusal, match="in an online game"):
        await services.invites.accept(
            ann, await services.invites.create(GUEST, TETRIS), by_hand=False
        )


async def test_waiting_costs_no_query(services, sign_up, database, clock):
    waiting = asyncio.create_task(found(services, await sign_up("Ann")))
    await clock.pass_time(0, database)
    queries = []
    for engine in (database.reader, database.writer):
        event.listen(engine, "before_cursor_execute", lambda *details: queries.append(details[2]))

    await clock.pass_time(3600, database)

    assert [query for query in queries if not query.startswith("BEGIN")] == []
    waiting.cancel()


async def test_of_many_who_accept_an_invite_at_once_one_is_seated(services, new_worker):
    code = await services.invites.create(GUEST, TETRIS)
    assert (await anext(services.invites.watch(Caller("preview", "bot"), code))).match_id is None
    takers = [
        (worker, Caller(f"taker {n}", "tab"))
        for n, worker in enumerate([services, new_worker()] * 3)
    ]

    answers = await asyncio.gather(
        *(worker.invites.accept(tab, code, by_hand=False) for worker, tab in takers),
        return_exceptions=True,
    )

    (match_id,) = [answer for answer in answers if not isinstance(answer, NoSuchInvite)]
    assert await services.invites.withdraw(GUEST, code) == match_id


async def test_an_invite_cannot_be_taken_by_its_sender_or_after_its_day(services, sign_up, clock):
    code = await services.invites.create(GUEST, TETRIS)
    signed_in_since = (await sign_up("Ann"))._replace(person_id=GUEST.person_id)
    with pytest.raises(Refusal, match="your own invite"):
        await services.invites.accept(signed_in_since, code, by_hand=False)

    clock.advance(hours=24)

    with pytest.raises(NoSuchInvite):
        await services.invites.accept(Caller("late", "tab"), code, by_hand=False)


@pytest.mark.parametrize(
    ("plan", "by_guest", "rated"),
    [
        (with_options(rules="classic"), False, True),
        (replace(TETRIS, by_hand=True), False, True),
        (TETRIS, True, False),
        (with_options(firing="streak"), False, False),
        (with_options(touching=False), False, False),
    ],
)
async def test_an_invited_game_is_rated_only_if_plain_and_between_accounts(
    services, sign_up, plan, by_guest, rated
):
    ann, taker = await sign_up("Ann"), GUEST if by_guest else await sign_up("Bo")

    match_id = await invited_game(services, ann, taker, plan)

    assert bool((await services.matches.view(ann, match_id)).ratings[0][0]) is rated


@pytest.mark.parametrize("order", [1, -1], ids=["comes first", "comes second"])
async def test_an_invite_made_as_a_guest_lapses_when_the_account_is_matched(
    services, sign_up, order
):
    ann, bo = await sign_up("Ann"), await sign_up("Bo")
    code = await services.invites.create(Caller(ann.person_id, "before logging in"), TETRIS)

    match_id, _ = await asyncio.gather(found(services, ann), found(services, bo))
    await seat(services, match_id, *[ann, bo][::order])

    with pytest.raises(NoSuchInvite):
        await services.invites.accept(GUEST, code, by_hand=False)


async def test_a_person_has_one_invite_and_it_follows_their_name(services, sign_up):
    ann = await sign_up("Ann")
    first, second = [await services.invites.create(ann, TETRIS) for _ in range(2)]
    await services.profiles.change_username(ann.client_token, "Anne")

    (invite,) = (await anext(services.pending_games.watch(ann))).invites
    assert invite.code == second
    assert (await anext(services.invites.watch(GUEST, second))).host_name == "Anne"
    with pytest.raises(NoSuchInvite):
        await services.invites.accept(GUEST, first, by_hand=False)
