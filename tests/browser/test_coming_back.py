"""Refreshing, closing the tab, Back and Forward, and a server that dies."""

import pytest
from playwright.sync_api import expect

PHASES = ["lobby", "placing", "handover", "turn", "salvo", "over"]


def refresh_changes_nothing(table, before):
    table.page.reload()
    table.expect(before[0]["phase"])
    assert table.snapshot() == before
    only_screen = f"{before[0]['phase']} {len(table.cells('own', 'ship'))}"
    assert table.page.evaluate("screens") == [only_screen], "nothing else flashed up"


@pytest.mark.parametrize("phase", PHASES)
def test_a_refresh_lands_on_the_same_screen(visitor, phase):
    table = visitor.in_phase(phase)

    refresh_changes_nothing(table, table.snapshot())


def test_a_refresh_at_a_hand_over_shows_nothing_of_the_turn_before(visitor):
    table = visitor.game().play("A5")

    refresh_changes_nothing(table, table.snapshot())


def test_every_phase_survives_a_killed_server_and_an_open_tab_carries_on(new_visitor, server):
    visitors = [new_visitor() for _ in PHASES]
    tables = [visitor.in_phase(phase) for visitor, phase in zip(visitors, PHASES, strict=True)]
    before = [table.snapshot() for table in tables]
    left_open = visitors[-1].game("A1").show_boards()
    for visitor in visitors:
        visitor.expected_error = "WebSocket connection"

    server.kill()
    try:
        expect(left_open.alert).to_contain_text("connection is down")
        left_open.cell("H8").click()
    finally:
        server.start()

    for table, snapshot in zip(tables, before, strict=True):
        refresh_changes_nothing(table, snapshot)
    expect(left_open.alert).to_be_hidden()
    left_open.expect("turn", seat=2, moves=1)
    left_open.fire("A1").expect("handover", seat=1, moves=2)
    assert left_open.cells("enemy", "miss") == [], "the click made while it was down was dropped"


def test_a_closed_tab_is_resumed_from_the_lobby_at_the_hand_over(visitor):
    closed = visitor.tab().start().play("C3").show_boards()
    before = closed.snapshot()
    closed.page.close()

    table = visitor.tab().lobby()
    table.button("Resume").click()

    table.expect("handover", seat=2, moves=1)
    assert table.page.evaluate("screens") == ["lobby 0", "handover 0"]
    assert table.show_boards().snapshot() == before


def test_back_and_forward_lose_no_turn_and_show_no_fleet(visitor):
    table = visitor.tab().start().play("C3").show_boards()
    table.page.go_back()
    table.expect("lobby")
    table.page.evaluate("screens.length = 0")

    table.page.go_forward()

    table.expect("handover", seat=2, moves=1)
    assert set(table.page.evaluate("screens")) <= {"lobby 0", "handover 0"}
    table.play("C3").expect("handover", seat=1, moves=2)


def test_coming_back_from_another_site_is_a_hand_over(visitor, server):
    table = visitor.game("A1").show_boards()
    table.page.goto("about:blank")
    visitor.expected_error = "WebSocket"
    server.kill()  # so that the game was on no screen lately, without the wait
    server.start()

    table.page.go_back()

    table.expect("handover", seat=2, moves=1)
    assert table.page.evaluate("screens") == ["handover 0"]
