import pytest
from playwright.sync_api import expect

from tests.drivers.fleets import SOUTH


def expect_ships(table, cells):
    ships = table.page.locator('[data-board="own"] [data-state="ship"]')
    expect(ships).to_have_count(len(cells.split()))
    for cell in cells.split():
        expect(table.cell(cell, "own")).to_have_attribute("data-state", "ship")


def preview(table):
    return table.page.locator("[data-preview]")


@pytest.fixture
def table(visitor):
    return visitor.game(fleets=(None, SOUTH), level="recruit")


def test_by_mouse_ships_are_placed_turned_and_moved(table):
    table.cell("A1", "own").dblclick(delay=100)
    expect_ships(table, "A1 A2 A3 B3")
    table.cell("B2", "own").hover()
    expect(preview(table)).to_have_attribute("data-preview", "bad")
    table.cell("B2", "own").click()
    expect(table.alert).to_have_text("The Block would overlap the L.")
    table.cell("H8", "own").hover()
    expect(preview(table)).to_have_attribute("data-preview", "good")
    table.cell("H8", "own").click()
    expect_ships(table, "A1 A2 A3 B3 G7 H7 G8 H8")

    table.page.reload()
    expect_ships(table, "A1 A2 A3 B3 G7 H7 G8 H8")
    expect(table.button("Ready")).to_be_disabled()
    table.page.locator('[data-ship="3"]').drag_to(table.cell("A8", "own"))
    table.cell("E1", "own").click(button="right")
    table.cell("E1", "own").click()
    expect_ships(table, "A1 A2 A3 B3 G7 H7 G8 H8 A8 B8 C8 D8 E1 E2 E3 E4")
    table.cell("B3", "own").drag_to(table.cell("C5", "own"))
    expect_ships(table, "B3 B4 B5 C5 G7 H7 G8 H8 A8 B8 C8 D8 E1 E2 E3 E4")
    table.cell("B4", "own").dblclick()
    expect_ships(table, "A4 B4 C4 A5 G7 H7 G8 H8 A8 B8 C8 D8 E1 E2 E3 E4")

    table.button("Ready").click()

    table.expect("turn", seat=1, moves=0)
    expect_ships(table, "A4 B4 C4 A5 G7 H7 G8 H8 A8 B8 C8 D8 E1 E2 E3 E4")


def test_by_keyboard(table):
    def press(keys):
        for key in keys.split():
            table.page.keyboard.press(key)

    press("ArrowDown Enter End Enter")
    expect_ships(table, "A1 A2 A3 B3 G1 H1 G2 H2")
    table.page.reload()
    expect_ships(table, "A1 A2 A3 B3 G1 H1 G2 H2")

    press("ArrowDown")
    expect(table.page.get_by_text("Line, turned 0°, at A1: blocked by the L")).to_be_attached()
    press("PageDown Enter End r Enter")
    expect_ships(table, "A1 A2 A3 B3 G1 H1 G2 H2 A8 B8 C8 D8 H5 H6 H7 H8")
    press("Enter ArrowLeft Enter")
    expect_ships(table, "A1 A2 A3 B3 G1 H1 G2 H2 A8 B8 C8 D8 G5 G6 G7 G8")
    press("Tab Tab Tab Tab Tab Tab Tab Enter")

    table.expect("turn", seat=1, moves=0)


def test_by_touch(new_visitor):
    visitor = new_visitor(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    table = visitor.game(fleets=(None, SOUTH), level="recruit")
    table.page.locator('[data-ship="2"]').tap()
    table.cell("B2", "own").tap()
    expect_ships(table, "B2 C2 D2 E2")
    table.button("Turn").tap()
    expect_ships(table, "B2 B3 B4 B5")

    finger = visitor.context.new_cdp_session(table.page)
    for kind, cell in [("Start", "B3"), ("Move", "D4"), ("Move", "F6"), ("End", None)]:
        box = cell and table.cell(cell, "own").bounding_box()
        points = [{"x": box["x"] + 20, "y": box["y"] + 20}] if box else []
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    expect_ships(table, "F5 F6 F7 F8")


def test_a_spot_that_touches_is_bad_when_ships_keep_apart(visitor):
    table = visitor.tab().start("?opponent=computer&placement=manual&touching=no")
    table.cell("A1", "own").click()
    expect_ships(table, "A1 A2 A3 B3")

    table.cell("C4", "own").hover()
    expect(preview(table)).to_have_attribute("data-preview", "bad")
    table.cell("D4", "own").hover()
    expect(preview(table)).to_have_attribute("data-preview", "good")


def test_at_one_screen_each_places_behind_a_hand_over(visitor):
    table, fleets = visitor.tab().start("?placement=manual&rules=classic"), []
    for seat in (1, 2):
        table.expect("handover", seat=seat)
        assert table.page.locator("[data-cell]").count() == 0
        table.show_boards().expect("placing", seat=seat)
        assert table.cells("own", "ship") == []
        table.cell("A1", "own").click()
        table.button("Place randomly").click()
        expect(table.button("Ready")).to_be_enabled()
        fleets.append(table.cells("own", "ship"))
        table.button("Ready").dblclick()

    table.expect("handover", seat=1)
    assert table.show_boards().cells("own", "ship") == fleets[0]
    miss = next(cell for cell in table.board("enemy") if cell not in fleets[1])
    assert table.fire(miss).show_boards().cells("own", "ship") == fleets[1]
    assert len(fleets[0]) == 17
