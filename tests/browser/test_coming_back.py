"""Refreshing, closing the tab, Back and Forward, and a server that dies."""

import pytest
from playwright.sync_api import expect

from tests.drivers.chromium import launch_chromium
from tests.drivers.visitor import NETWORK_ERRORS, Visitor

PHASES = ["lobby", "placing", "handover", "turn", "salvo", "over"]


def refresh_changes_nothing(tab, before):
    tab.page.reload()
    tab.expect(before[0]["phase"])
    assert tab.snapshot() == before
    only_screen = f"{before[0]['phase']} {len(tab.cells('own', 'ship'))}"
    assert tab.page.evaluate("screens") == [only_screen], "nothing else flashed up"


@pytest.mark.sampled
@pytest.mark.parametrize("phase", PHASES)
def test_a_refresh_lands_on_the_same_screen(visitor, phase):
    tab = visitor.in_phase(phase)

    refresh_changes_nothing(tab, tab.snapshot())


def test_a_refresh_at_a_hand_over_shows_nothing_of_the_turn_before(visitor):
    tab = visitor.game().play("A5")

    refresh_changes_nothing(tab, tab.snapshot())


def test_every_phase_survives_a_killed_server_and_an_open_tab_carries_on(new_visitor, server):
    visitors = [new_visitor() for _ in PHASES]
    tabs = [visitor.in_phase(phase) for visitor, phase in zip(visitors, PHASES, strict=True)]
    before = [tab.snapshot() for tab in tabs]
    left_open = visitors[-1].game("A1").show_boards()
    for visitor in visitors:
        visitor.expected_error = NETWORK_ERRORS

    server.kill()
    try:
        expect(left_open.alert).to_contain_text("connection is down")
        expect(left_open.page.locator(".board-enemy .sea")).to_have_css("opacity", "0.55")
        left_open.cell("H8").click()
    finally:
        server.start()

    for tab, snapshot in zip(tabs, before, strict=True):
        refresh_changes_nothing(tab, snapshot)
    expect(left_open.alert).to_be_hidden()
    left_open.expect("handover", seat=1, moves=2)
    assert left_open.cells("enemy", "miss") == ["H8"], "the click made while it was down"


def test_a_closed_tab_is_resumed_from_the_lobby_at_the_hand_over(visitor):
    closed = visitor.tab().start().play("C3").show_boards()
    before = closed.snapshot()
    closed.page.close()

    tab = visitor.tab().lobby()
    tab.button("Resume").click()

    tab.expect("handover", seat=2, moves=1)
    assert tab.page.evaluate("screens") == ["lobby 0", "handover 0"]
    assert tab.show_boards().snapshot() == before


def test_back_and_forward_lose_no_turn_and_show_no_fleet(visitor):
    tab = visitor.tab().start().play("C3").show_boards()
    tab.page.go_back()
    tab.expect("lobby")
    tab.page.evaluate("screens.length = 0")

    tab.page.go_forward()

    tab.expect("handover", seat=2, moves=1)
    assert set(tab.page.evaluate("screens")) <= {"lobby 0", "handover 0"}
    tab.play("C3").expect("handover", seat=1, moves=2)


def test_a_page_is_blank_before_the_browser_can_keep_it_for_back(visitor):
    tab = visitor.game().show_boards()

    visible = tab.cell("A1", "own").evaluate("""cell => {
        const before = cell.checkVisibility();
        dispatchEvent(new PageTransitionEvent("pagehide", { persisted: true }));
        return [before, cell.checkVisibility()];
    }""")

    assert visible == [True, False]


@pytest.mark.release
def test_coming_back_from_another_page_is_a_hand_over(visitor, running_playwright, server):
    """By Back, with and without the back/forward cache, and by typing the address."""
    with launch_chromium(running_playwright, page_cache=True) as caching:
        visitors = visitor, Visitor(caching, server), visitor
        back, cached, typed = tabs = [each.game("A1").show_boards() for each in visitors]
        url, token = typed.page.url, cached.page.evaluate("sessionStorage.token")
        cached.page.evaluate("""addEventListener("pageshow", ({ persisted }) => {
            const shown = document.querySelector('[data-state="ship"]').checkVisibility();
            sessionStorage.restored = JSON.stringify({ persisted, shown });
        })""")
        for tab in tabs:
            tab.page.goto(f"{server.url}/ping")
        # A full Chromium then asks for the page's icon, and the kill may cut that off.
        visitor.expected_error = "net::ERR_(CONNECTION|EMPTY_RESPONSE)"
        server.kill()  # a restart ends the grace period for a refresh, without waiting for it
        server.start()
        typed.page.evaluate("sessionStorage['left-at'] -= 12_000")
        sockets = []
        cached.page.on("websocket", lambda socket: sockets.append(socket.url))

        back.page.go_back()
        cached.page.evaluate("history.back()")
        typed.page.goto(url)

        for tab in tabs:
            tab.expect("handover", seat=2, moves=1)
            assert tab.page.evaluate("screens") == ["handover 0"]
        restored = cached.page.evaluate("JSON.parse(sessionStorage.restored)")
        assert restored == {"persisted": True, "shown": False}
        assert sockets
        assert all(token not in address for address in sockets)
