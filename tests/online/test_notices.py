"""Web Push, to a push service of the test's own."""

import asyncio
import json
from base64 import urlsafe_b64decode
from dataclasses import replace

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from sqlalchemy import text

from battleship_app.contests.transfer.transfers import Part
from battleship_app.core.caller import Caller
from battleship_app.errors import Refusal
from battleship_app.games.battleship.rulebook import fleet_to_json
from battleship_app.online.notices import push_sender
from battleship_app.online.notices.notices import DELAY_SECONDS
from battleship_app.online.notices.push_sender import BROWSERS_OWN
from battleship_app.play.match.new_match import Plan
from tests.drivers.accounts import PASSWORD
from tests.drivers.fleets import NORTH, SOUTH
from tests.drivers.push_service import PushService, only
from tests.drivers.seating import own_pace_game
from tests.drivers.social_feed import befriend, challenged
from tests.play.test_leaks import hidden_fleets, shots_at

TETRIS = Plan("battleship", {"rules": "tetris"})
GUEST, FRIEND = Caller("guest", "tab"), Caller("friend", "tab")
SITE = "https://ships.example:8443"


@pytest.fixture
async def push(services):
    with PushService() as running:
        services.push_sender.push_services = only(running.origin, running.authority_pem)
        yield running
        await services.notices.close()


@pytest.fixture
def subscribe(services, push):
    async def browser_of(tab):
        browser = push.subscriber()
        await services.notices.subscribe(tab, browser.endpoint, browser.p256dh, browser.auth, SITE)
        return browser

    return browser_of


@pytest.fixture
def deliver(services, wait, clock):
    async def pass_time(seconds=DELAY_SECONDS):
        """Until each notice is sent, dropped, or waits for the clock again."""
        await wait(seconds)
        async with asyncio.timeout(20):
            while {*services.notices._waiting.values()} - clock.sleeping_tasks:  # noqa: ASYNC110
                await asyncio.sleep(0.001)

    return pass_time


def titles(browser):
    return [notice["title"] for notice in browser.notices]


async def with_fleets(database, match_id, *fleets):
    change = text("UPDATE seat SET setup = :setup WHERE match_id = :id AND number = :number")
    for number, fleet in enumerate(fleets, 1):
        values = {"setup": json.dumps(fleet_to_json(fleet)), "id": match_id, "number": number}
        await database.write(lambda db, values=values: db.execute(change, values))


async def is_notified(services, tab):
    return (await anext(services.pending_games.watch(tab))).notified_of == "all"


@pytest.mark.both_databases
async def test_a_player_is_told_of_each_thing_once(services, three, subscribe, deliver):
    ann, bo, _ = three
    anns, bos = await subscribe(ann), await subscribe(bo)
    await befriend(services, ann, bo)

    request_id = await challenged(services, ann, bo, TETRIS)
    await deliver()
    match_id = await services.challenges.accept(bo, request_id)
    await deliver()
    for step, tab in enumerate([bo, ann]):
        await services.matches.play(tab, match_id, step, "A1")
        await deliver()
    await services.matches.concede(bo, match_id, 2)
    await deliver()
    await services.matches.rematch(bo, match_id, 2)
    await deliver()

    assert titles(bos) == ["Ann challenges you", "Your turn against Ann"]
    assert titles(anns) == [
        "Bo accepted your challenge",
        "Your turn against Bo",
        "You win! · Your game against Bo",
        "Bo offers a rematch",
    ]
    turn = anns.notices[1]
    assert (turn["url"], turn["tag"], turn["count"]) == (f"/game/{match_id}", match_id, 1)
    assert turn["body"].startswith("Bo fired at A1: ")


async def test_it_is_signed_for_the_sites_host_with_keys_that_outlast_a_restart(
    services, new_worker, subscribe, deliver
):
    browser = await subscribe(GUEST)
    await own_pace_game(services, GUEST, FRIEND, replace(TETRIS, clock=True))
    await deliver()

    assert titles(browser) == ["Guest 2 accepted your invite"]
    ((headers, _),) = browser.requests
    token, key = headers["authorization"].removeprefix("vapid t=").split(", k=")
    assert key == await new_worker().push_sender.public_key()
    signer = ec.EllipticCurvePublicKey.from_encoded_point(
        ec.SECP256R1(), urlsafe_b64decode(f"{key}=")
    )
    claims = jwt.decode(token, signer, ["ES256"], audience="https://127.0.0.1")
    assert (claims["sub"], headers["ttl"]) == ("mailto:battleship@ships.example", "604800")


async def test_a_streak_or_an_aimed_salvo_is_one_turn(
    services, new_worker, database, subscribe, deliver
):
    streak = Plan("battleship", {"rules": "tetris", "firing": "streak"})
    salvo = Plan("battleship", {"rules": "tetris", "firing": "salvo"})
    first, second = [
        await own_pace_game(new_worker(), GUEST, FRIEND, each) for each in (streak, salvo)
    ]
    await with_fleets(database, first, NORTH, SOUTH)
    await deliver()
    browser = await subscribe(GUEST)

    for step, cell in enumerate(["A1", "A2", "H8"]):
        await services.matches.play(FRIEND, first, step, cell)
        await deliver()
    await services.matches.play(FRIEND, second, 0, "A1 A2 A3")
    await deliver()
    await services.matches.prepare(GUEST, second, 1, {"cell": "A1", "aimed": True})
    await deliver()

    assert [(each["tag"], each["count"]) for each in browser.notices] == [(first, 1), (second, 2)]


async def test_nothing_is_sent_to_a_player_who_is_looking(services, subscribe, deliver, opened):
    match_id = await own_pace_game(services, GUEST, FRIEND, TETRIS)
    browser = await subscribe(GUEST)
    await opened(services.match_watch.watch_match(GUEST, match_id))  # as an invite's page does

    await services.matches.play(FRIEND, match_id, 0, "A1")
    await deliver()
    assert browser.notices == []

    await services.matches.play(GUEST, match_id, 1, "A1")
    await services.match_watch.set_visible(GUEST, match_id, False)
    await services.matches.play(FRIEND, match_id, 2, "B1")
    await deliver()
    assert titles(browser) == ["Your turn against Guest 2"]


async def test_notices_do_not_depend_on_the_other_seats_unhit_ships(
    services, new_worker, database, subscribe, deliver
):
    told = []
    for hidden in hidden_fleets(TETRIS.options):
        match_id = await own_pace_game(new_worker(), GUEST, FRIEND, TETRIS)
        await with_fleets(database, match_id, NORTH, hidden)
        await deliver()
        browser = await subscribe(GUEST)
        for turn, cell in enumerate(shots_at(TETRIS.options, sinking=True)[:6]):
            for step, tab in enumerate([FRIEND, GUEST], 2 * turn):
                await services.matches.play(tab, match_id, step, cell)
                await deliver()
        await services.matches.concede(FRIEND, match_id, 12)
        await deliver()
        told.append(json.dumps(browser.notices).replace(match_id, ""))

    assert told[0] == told[1]
    assert told[0].count("fired at") == 6


@pytest.mark.parametrize("end", ["switched off", "log-out", "new password", "expiry"])
async def test_they_end(services, three, subscribe, deliver, clock, end):
    ann, bo, _ = three
    browser = await subscribe(ann)
    assert await is_notified(services, ann)

    if end == "switched off":
        await services.notices.unsubscribe(ann)
    elif end == "log-out":
        await services.sessions.log_out(ann.session_id, ann.person_id)
    elif end == "new password":
        await services.profiles.change_password(ann.session_id, PASSWORD + "!", PASSWORD, "address")
    else:
        clock.advance(days=90)
    await own_pace_game(services, ann, bo, TETRIS)
    await deliver()

    assert browser.requests == []
    assert not await is_notified(services, Caller(ann.person_id, "logged out"))


async def test_a_guests_subscription_covers_an_account_only_once_it_takes_the_games(
    services, three, subscribe, deliver
):
    ann, bo, _ = three
    guest = Caller(ann.person_id, "tab")
    match_id = await own_pace_game(services, guest, bo, TETRIS)
    await deliver()
    browser = await subscribe(guest)
    await own_pace_game(services, ann, bo, TETRIS)
    await deliver()
    assert (browser.requests, await is_notified(services, ann)) == ([], False)

    await services.transfers.answer(ann, {Part.ONLINE})
    await services.matches.play(bo, match_id, 0, "A1")
    await deliver()

    assert titles(browser) == ["Your turn against Bo"]


@pytest.mark.parametrize("end", ["switched off", "log-out"])
async def test_a_guests_subscription_can_be_ended_after_a_log_in(
    services, three, subscribe, deliver, end
):
    ann, bo, _ = three
    browser = await subscribe(guest := Caller(ann.person_id, "tab"))

    if end == "log-out":
        await services.sessions.log_out(ann.session_id, ann.person_id)
    else:
        await services.notices.unsubscribe(ann)
    await own_pace_game(services, guest, bo, TETRIS)
    await deliver()

    assert browser.requests == []


@pytest.mark.parametrize(
    ("status", "is_kept"), [(404, False), (410, False), (500, True), (307, True)]
)
async def test_only_a_dead_subscription_is_dropped_and_no_redirect_is_followed(
    services, push, subscribe, deliver, status, is_kept
):
    browser, elsewhere = await subscribe(GUEST), push.subscriber()
    browser.answers.append((status, {"location": elsewhere.endpoint}))

    await own_pace_game(services, GUEST, FRIEND, TETRIS)
    await deliver()

    assert (len(browser.requests), elsewhere.requests) == (1, [])
    assert await is_notified(services, GUEST) is is_kept


@pytest.mark.parametrize(
    ("retry_after", "seconds"), [("120", 120), ("Tue, 01 Jan 2030 00:05:03 GMT", 300), ("soon", 60)]
)
async def test_a_429_pauses_all_that_goes_to_that_service(
    services, subscribe, deliver, retry_after, seconds
):
    guests, friends = await subscribe(GUEST), await subscribe(FRIEND)
    guests.answers.append((429, {"retry-after": retry_after}))
    await own_pace_game(services, GUEST, FRIEND, TETRIS)
    await deliver()

    await own_pace_game(services, FRIEND, GUEST, TETRIS)
    await deliver(seconds - 1)
    assert [len(each.requests) for each in (guests, friends)] == [1, 0]
    await deliver(1)

    assert [len(each.requests) for each in (guests, friends)] == [2, 1]


async def test_a_service_that_hangs_holds_up_no_move_and_is_given_up(
    services, subscribe, deliver, monkeypatch, caplog
):
    monkeypatch.setattr(push_sender, "DEADLINE_SECONDS", 0.2)
    browser = await subscribe(GUEST)
    browser.answers.append((None, {}))

    await own_pace_game(services, GUEST, FRIEND, TETRIS)
    assert browser.requests == []
    await deliver()

    assert "failed: TimeoutError" in caplog.text
    assert browser.endpoint not in caplog.text


async def test_a_strange_address_or_key_is_refused(services, push):
    browser = push.subscriber()
    for endpoint, key, cause in (
        (browser.endpoint.replace("https", "http"), browser.p256dh, "push service"),
        (browser.endpoint + "x" * 2048, browser.p256dh, "push service"),
        (browser.endpoint, "AAAA", "keys"),
        (browser.endpoint, "é", "keys"),
    ):
        with pytest.raises(Refusal, match=cause):
            await services.notices.subscribe(GUEST, endpoint, key, browser.auth, SITE)

    with pytest.raises(Refusal, match="not being notified"):
        await services.notices.unsubscribe(GUEST)


@pytest.mark.parametrize(
    ("address", "is_allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/Qa", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org/.push.apple.com/a", False),
        ("https://example.org#.push.apple.com/a", False),
        ("https://web.push.apple.com/a\r\nHost: example.org", False),
        ("https://127.0.0.1/a", False),
    ],
)
def test_by_default_only_the_browsers_own_services_match(address, is_allowed):
    assert bool(BROWSERS_OWN.addresses.fullmatch(address)) is is_allowed
