"""Games with no clock, and being told of them."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.drivers.chromium import NEIGHBOUR, launch_chromium
from tests.drivers.hunts import cells_of
from tests.drivers.push_service import PushingServer, PushService
from tests.drivers.screens import SCREENS
from tests.drivers.server import UNLIMITED, wait_until
from tests.drivers.sounds import RECORD_SOUNDS, heard
from tests.drivers.tab import HIDE
from tests.drivers.visitor import Visitor

SHARE_SHEET = "navigator.share = async ({ text }) => { window.shared = text; };"
# Only the browser's own push service is replaced, since that is on the internet.
SUBSCRIBE = """
window.asked = 0;
const { requestPermission } = Notification;
Notification.requestPermission = () => (asked++, requestPermission.call(Notification));
PushManager.prototype.getSubscription = async () => null;
PushManager.prototype.subscribe = async () => ({ toJSON: () => (%s) });
"""
NOTHING_PENDING = "!sessionStorage.outbox"
WORKERS = "async () => (await navigator.serviceWorker.getRegistrations()).length"


def test_two_friends_finish_a_game_and_are_never_there_together(new_visitor, server):
    lily, sam = new_visitor(), new_visitor()
    for each in (lily, sam):
        each.context.add_init_script(RECORD_SOUNDS + SHARE_SHEET)
    tab = lily.tab().lobby("?opponent=friend&placement=manual")
    expect(tab.radio("Take your time")).to_be_checked()
    tab.button("Salvo: faster").click()
    tab.button("Invite a friend").click()
    tab.button("Place randomly").click()
    expect(tab.button("Ready")).to_be_enabled()
    lilys_ships = tab.cells("own", "ship")
    tab.button("Ready").click()
    link = tab.page.get_by_label("Invite link").input_value()
    expect(tab.screen).to_contain_text("Tetris fleet · salvo · no clock · unrated")
    tab.button("Return to menu").click()
    expect(tab.button("See the link")).to_be_visible()
    tab.page.close()

    tab = sam.tab(link)
    expect(tab.screen).to_contain_text("no clock · unrated")
    tab.fill(Nickname="Sam").pick("Random").button("Accept").click()
    tab.expect("turn")
    query = "SELECT setup FROM seat WHERE match_id = ? AND number = 2"
    sams_ships = cells_of(server.sql(query, tab.match_id)[0][0])
    water = [cell for cell in tab.board("enemy") if cell not in sams_ships]
    sams_shots = lilys_ships + [cell for cell in tab.board("enemy") if cell not in lilys_ships]

    def fire_and_leave(tab, cells):
        moves = tab.moves
        tab.aim(*(cells.pop(0) for _ in range(3))).button("Fire").click()
        expect(tab.screen).to_have_attribute("data-move", str(moves + 1))
        tab.button("Send your move").click()
        sent = tab.page.evaluate("shared")
        tab.page.close()
        return sent

    def come_back(visitor):
        tab = visitor.tab().lobby()
        expect(tab.page).to_have_title("(1) Battleship")
        expect(tab.page.locator('[data-open-game="yours"]')).to_contain_text("fired at")
        tab.button("Your turn").click()
        expect(tab.page.locator(".board-own .callout")).to_have_count(1)
        return tab

    for turn in range(5):
        sent = fire_and_leave(tab, sams_shots)
        assert re.fullmatch(rf"I fired at .*\. Your turn: {server.url}/game/\w+", sent)
        if turn == 2:
            server.kill()
            server.start()
        tab = come_back(lily)
        if turn == 0:
            assert heard(tab.page, at_least=1) == ["hit"]
            tab.page.reload()
            tab.expect("turn")
            expect(tab.page.locator(".callout")).to_have_count(0)
        fire_and_leave(tab, water)
        tab = come_back(sam)
    assert "The game is over: " in fire_and_leave(tab, sams_shots)

    tab = lily.tab().lobby()
    expect(tab.page.locator(".results")).to_contain_text("Sam wins. Sam fired at")
    tab.button("See result").click()
    expect(tab.screen).to_have_attribute("data-ending", "defeat")
    assert sorted(heard(tab.page, at_least=2)) == ["defeat", "lost"]
    tab.button("Rematch").click()
    expect(tab.button("Rematch")).to_be_disabled()
    tab.button("Return to menu").click()
    expect(tab.page.get_by_text("Finished games")).to_be_visible()
    expect(tab.page.locator(".results")).to_have_count(0)
    tab.page.close()
    (tab := sam.tab(sent.split()[-1])).button("Accept").click()
    tab.expect("waiting", moves=0)

    stranger = new_visitor().tab(tab.page.url)
    expect(stranger.screen).to_contain_text("copy the link into your usual browser")


def test_next_game_leads_on_and_no_grid_moves(new_visitor):
    tab = SCREENS["own pace"](new_visitor)
    expect(tab.page).to_have_title("(1) Sam’s turn · Battleship")
    grid = tab.page.locator('[data-board="enemy"]').bounding_box()

    tab.button("Next game").click()

    expect(tab.page).to_have_title("Your turn · Battleship")
    assert tab.page.locator('[data-board="enemy"]').bounding_box() == pytest.approx(grid, abs=0.5)
    expect(tab.fire("D5").button("Send your move")).to_be_visible()
    expect(tab.button("Next game")).to_have_count(0)


@pytest.mark.parametrize(
    ("script", "host", "line"),
    [
        ("", NEIGHBOUR, "open this site over HTTPS"),
        ("delete window.PushManager; navigator.standalone = false", "127.0.0.1", "Home Screen"),
    ],
)
def test_where_push_cannot_work_it_says_what_would(new_visitor, server, script, host, line):
    (visitor := new_visitor()).context.add_init_script(script)
    link = new_visitor().tab().invite()
    (tab := visitor.tab(link.replace("127.0.0.1", host))).button("Accept").click()

    tab.expect("turn")
    tab.fire("A1").button("Send your move").click()

    expect(tab.page.get_by_text(line)).to_be_visible()
    expect(tab.button("Notify me")).to_have_count(0)
    expect(tab.button("Copied. Paste it")).to_be_visible()


def test_a_notice_goes_from_a_move_to_the_service_worker(running_playwright, browser, tmp_path):
    with (
        PushService() as push,
        PushingServer(tmp_path, push, **UNLIMITED) as server,
        launch_chromium(running_playwright, whole=True) as whole,
    ):
        lily, sam, subscriber = Visitor(browser, server), Visitor(whole, server), push.subscriber()
        keys = {"p256dh": subscriber.p256dh, "auth": subscriber.auth}
        sam.context.add_init_script(
            SUBSCRIBE % json.dumps({"endpoint": subscriber.endpoint, "keys": keys})
        )
        sam.context.grant_permissions(["notifications"])
        link = (lilys := lily.tab()).invite()
        (sams := sam.tab(link)).button("Accept").click()
        sams.expect("turn")
        expect(sams.button("Notify me")).to_have_count(0)
        expect(sams.fire("A1").button("Notify me")).to_be_visible()
        assert (sams.page.evaluate("asked"), sams.page.evaluate(WORKERS)) == (0, 0)
        devtools, registered = sam.context.new_cdp_session(sams.page), []
        devtools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda told: registered.extend(told["registrations"]),
        )
        devtools.send("ServiceWorker.enable")

        sams.button("Notify me").click()
        expect(sams.button("Stop notifying")).to_be_visible()
        lilys.expect("turn")
        lilys.fire("A1")
        sams.expect("turn")
        sams.fire("B1").page.evaluate(HIDE, True)
        sams.page.wait_for_function(NOTHING_PENDING)
        lilys.expect("turn")
        lilys.fire("B1")
        wait_until(lambda: subscriber.requests, "the push")

        (notice,) = subscriber.notices
        assert notice["body"].startswith("Guest fired at B1")
        to = {"origin": server.url, "registrationId": registered[-1]["registrationId"]}
        devtools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(notice)})
        shown = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
            .map(({ title, data }) => [title, data.url])"""
        wait_until(lambda: sams.page.evaluate(shown), "the notification")
        assert sams.page.evaluate(shown) == [["Your turn against Guest", f"/game/{sams.match_id}"]]

        callout = sams.page.locator(".board-own .callout")
        callout.evaluate("played => played.dataset.unseen = ''")
        sams.page.evaluate(HIDE, False)
        expect(callout).not_to_have_attribute("data-unseen", "")
        sams.button("Stop notifying").click()
        expect(sams.fire("C1").button("Notify me")).to_be_visible()
        lily.context.close()
        assert lily.errors + sam.errors == []


def test_a_kept_place_is_called_and_joins_with_its_own_placement(new_visitor):
    ann, bo = new_visitor().sign_in("Ann"), new_visitor().sign_in("Bo")
    (anns := ann.tab().queue("?placement=manual")).button("Play the computer").click()
    anns.expect("placing")
    bos = bo.tab().lobby("?placement=manual")

    bos.button("Join").click()
    bos.expect("queue")
    expect(bos.page.locator("[data-waiting]")).to_contain_text("will be called")
    anns.button("Join").click()

    for tab in (anns, bos):
        expect(tab.screen).to_have_attribute("data-online", "true")
        tab.expect("placing")
