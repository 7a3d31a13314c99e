import pytest
from playwright.sync_api import expect

from tests.drivers.fleets import SOUTH


def expect_ships(tab, cells):
    ships = tab.page.locator('[data-board="own"] [data-state="ship"]')
    expect(ships).to_have_count(len(cells.split()))
    for cell in cells.split():
        expect(tab.cell(cell, "own")).to_have_attribute("data-state", "ship")


def preview(tab):
    return tab.page.locator("[data-preview]")


@pytest.fixture
def tab(visitor):
    return visitor.game(fleets=(None, SOUTH), level="recruit")


def test_by_mouse_ships_are_placed_turned_and_moved(tab):
    tab.cell("A1", "own").dblclick(delay=100)
    expect_ships(tab, "A1 A2 A3 B3")
    tab.cell("B2", "own").hover()
    expect(preview(tab)).to_have_attribute("data-preview", "bad")
    tab.cell("B2", "own").click()
    expect(tab.alert).to_have_text("The Block would overlap the L.")
    tab.cell("H8", "own").hover()
    expect(preview(tab)).to_have_attribute("data-preview", "good")
    tab.cell("H8", "own").click()
    expect_ships(tab, "A1 A2 A3 B3 G7 H7 G8 H8")

    tab.page.reload()
    expect_ships(tab, "A1 A2 A3 B3 G7 H7 G8 H8")
    expect(tab.button("Ready")).to_be_disabled()
    tab.page.locator('[data-ship="3"]').drag_to(tab.cell("A8", "own"))
    tab.cell("E1", "own").click(button="right")
    tab.cell("E1", "own").click()
    expect_ships(tab, "A1 A2 A3 B3 G7 H7 G8 H8 A8 B8 C8 D8 E1 E2 E3 E4")
    tab.cell("B3", "own").drag_to(tab.cell("C5", "own"))
    expect_ships(tab, "B3 B4 B5 C5 G7 H7 G8 H8 A8 B8 C8 D8 E1 E2 E3 E4")
    tab.cell("B4", "own").dblclick()
    expect_ships(tab, "A4 B4 C4 A5 G7 H7 G8 H8 A8 B8 C8 D8 E1 E2 E3 E4")

    tab.button("Ready").click()

    tab.expect("turn", seat=1, moves=0)
    expect_ships(tab, "A4 B4 C4 A5 G7 H7 G8 H8 A8 B8 C8 D8 E1 E2 E3 E4")


def test_the_dock_shows_the_ship_in_hand_and_how_it_is_turned(tab):
    held = tab.page.locator('[data-ship][aria-pressed="true"]')
    expect(held).to_have_attribute("data-ship", "0")

    tab.page.locator('[data-ship="2"]').click()
    tab.button("Turn").click()

    expect(held).to_have_attribute("data-ship", "2")
    expect(held.locator("svg")).to_have_css("rotate", "90deg")
    expect(tab.page.locator('[data-ship="0"] svg')).to_have_css("rotate", "0deg")
    expect(tab.button("Turn")).to_have_attribute("data-turns", "Line")


def test_by_keyboard(tab):
    def press(keys):
        for key in keys.split():
            tab.page.keyboard.press(key)

    press("ArrowDown Enter End Enter")
    expect_ships(tab, "A1 A2 A3 B3 G1 H1 G2 H2")
    tab.page.reload()
    expect_ships(tab, "A1 A2 A3 B3 G1 H1 G2 H2")

    press("ArrowDown")
    for_screen_readers = tab.page.locator(
        "[aria-live]", has_text="Line, turned 0°, at A1: blocked by the L"
    )
    expect(for_screen_readers).to_have_css("clip-path", "inset(50%)")
    press("PageDown Enter End r Enter")
    expect_ships(tab, "A1 A2 A3 B3 G1 H1 G2 H2 A8 B8 C8 D8 H5 H6 H7 H8")
    press("Enter ArrowLeft Enter")
    expect_ships(tab, "A1 A2 A3 B3 G1 H1 G2 H2 A8 B8 C8 D8 G5 G6 G7 G8")
    press("Tab Tab Tab Tab Tab Tab Tab Enter")

    tab.expect("turn", seat=1, moves=0)


def test_by_touch(new_visitor):
    visitor = new_visitor(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    tab = visitor.game(fleets=(None, SOUTH), level="recruit")
    tab.page.locator('[data-ship="2"]').tap()
    tab.cell("B2", "own").tap()
    expect_ships(tab, "B2 C2 D2 E2")
    tab.button("Turn").tap()
    expect_ships(tab, "B2 B3 B4 B5")

    finger = visitor.context.new_cdp_session(tab.page)
    for kind, cell in [("Start", "B3"), ("Move", "D4"), ("Move", "F6"), ("End", None)]:
        box = cell and tab.cell(cell, "own").bounding_box()
        points = [{"x": box["x"] + 20, "y": box["y"] + 20}] if box else []
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    expect_ships(tab, "F5 F6 F7 F8")


def test_a_spot_that_touches_is_bad_when_ships_keep_apart(visitor):
    tab = visitor.tab().start("?opponent=computer&placement=manual&touching=no")
    tab.cell("A1", "own").click()
    expect_ships(tab, "A1 A2 A3 B3")

    tab.cell("C4", "own").hover()
    expect(preview(tab)).to_have_attribute("data-preview", "bad")
    tab.cell("D4", "own").hover()
    expect(preview(tab)).to_have_attribute("data-preview", "good")


def test_at_one_screen_each_places_behind_a_hand_over(visitor):
    tab, fleets = visitor.tab().start("?placement=manual&rules=classic"), []
    for seat in (1, 2):
        tab.expect("handover", seat=seat)
        assert tab.page.locator("[data-cell]").count() == 0
        tab.show_boards().expect("placing", seat=seat)
        assert tab.cells("own", "ship") == []
        tab.cell("A1", "own").click()
        tab.button("Place randomly").click()
        expect(tab.button("Ready")).to_be_enabled()
        fleets.append(tab.cells("own", "ship"))
        tab.button("Ready").dblclick()

    tab.expect("handover", seat=1)
    assert tab.show_boards().cells("own", "ship") == fleets[0]
    miss = next(cell for cell in tab.board("enemy") if cell not in fleets[1])
    assert tab.fire(miss).show_boards().cells("own", "ship") == fleets[1]
    assert len(fleets[0]) == 17


def test_place_randomly_can_be_undone(visitor):
    tab = visitor.game(fleets=(None, None)).show_boards()
    tab.cell("B2", "own").click()
    expect(tab.page.get_by_text("1 of 4 placed")).to_be_visible()
    by_hand = tab.board("own")
    expect(tab.button("Undo")).to_be_disabled()

    for _ in range(2):
        tab.button("Place randomly").click()
        expect(tab.button("Place randomly")).not_to_have_attribute("data-pending", "")
    tab.button("Undo").click()

    expect(tab.button("Undo")).to_be_disabled()
    assert tab.board("own") == by_hand


def test_the_key_where_r_would_be_turns_a_ship_on_a_cyrillic_keyboard(visitor):
    tab = visitor.game(fleets=(None, None)).show_boards()
    tab.cell("D4", "own").hover()
    preview = tab.page.locator("[data-preview] path")
    before = preview.get_attribute("d")

    tab.cell("D4", "own").dispatch_event("keydown", {"key": "к", "code": "KeyR"})

    expect(preview).not_to_have_attribute("d", before)
