import pytest
from playwright.sync_api import expect

from tests.drivers.page_checks import check_page, serious_violations

PHASES = ["lobby", "placing", "handover", "turn", "salvo", "over"]


@pytest.mark.parametrize("phase", PHASES)
def test_axe_finds_nothing_serious_and_nothing_is_clipped(visitor, phase):
    check_page(visitor.in_phase(phase).page)


def test_axe_finds_nothing_serious_in_a_dialog_or_on_a_missing_game(visitor, server):
    tab = visitor.game()
    tab.button("Reset").click()
    assert serious_violations(tab.page) == []

    tab.page.goto(f"{server.url}/game/nothing")
    tab.expect("missing")
    assert serious_violations(tab.page) == []


def test_the_game_can_be_played_by_keyboard(visitor):
    tab = visitor.tab().lobby()

    def press(*keys):
        for key in keys:
            tab.page.keyboard.press(key)

    start = tab.button("Start game")
    for _ in range(30):
        press("Tab")
        if start.evaluate("button => button === document.activeElement"):
            break
    expect(start).to_be_focused()
    press("Enter")
    tab.expect("handover", seat=1)
    press("Tab", "Enter")
    tab.expect("turn", seat=1)
    press("Tab")
    expect(tab.cell("A1", "own")).to_be_focused()
    press("Tab", "ArrowUp", "ArrowLeft", "End", "ArrowLeft", "ArrowDown", "ArrowDown")
    expect(tab.cell("G3")).to_be_focused()
    press("Shift+Tab", "Tab", "Enter")

    tab.expect("handover", seat=2, moves=1)
    expect(tab.status).to_contain_text("G3")
    expect(tab.page.get_by_role("heading", level=1)).to_be_focused()


def test_the_pointer_or_the_keyboard_lights_a_column_and_two_labels_of_one_board(visitor):
    tab = visitor.game().show_boards()
    labels, lit = tab.page.locator(".axis .is-lit"), tab.page.locator("[data-lit]")

    tab.cell("B7", "own").hover()
    expect(tab.page.locator(".board-own .is-lit")).to_have_text(["B", "7"])
    tab.cell("D3").hover()
    expect(labels).to_have_text(["D", "3"])
    expect(lit).to_have_count(8)
    expect(tab.cell("D8")).to_have_attribute("data-lit", "")
    tab.page.get_by_role("heading", level=1).hover()
    expect(labels.or_(lit)).to_have_count(0)

    for key in ("ArrowDown", "ArrowDown", "End"):
        tab.page.keyboard.press(key)

    expect(labels).to_have_text(["H", "2"])
    tab_stops = tab.page.locator('[data-board="enemy"] [tabindex="0"]')
    expect(tab_stops).to_have_attribute("data-cell", "H2")


@pytest.mark.parametrize(
    ("motion", "animations"), [("no-preference", {"land", "ripple", "sink"}), ("reduce", set())]
)
def test_a_sinking_is_animated_unless_reduced_motion_is_set(new_visitor, motion, animations):
    tab = new_visitor(reduced_motion=motion).in_phase("turn")

    tab.fire("F8")

    named = tab.page.locator(".board-enemy :is(.is-last, .ship)").evaluate_all(
        """all => all.flatMap(element => [null, "::before", "::after"].map(
            part => getComputedStyle(element, part).animationName))"""
    )
    assert set(named) - {"none"} == animations


def test_pages_have_titles_and_an_icon_and_request_nothing_from_another_host(visitor, server):
    tab, asked = visitor.tab(), []
    tab.page.on("request", lambda request: asked.append(request.url))

    expect(tab.lobby().page).to_have_title("Battleship")
    expect(tab.start().page).to_have_title("Player 1 is next · Battleship")
    expect(tab.show_boards().page).to_have_title("Player 1 to fire · Battleship")

    icon = tab.page.locator("link[rel=icon]").get_attribute("href")
    assert tab.page.request.get(server.url + icon).headers["content-type"] == "image/svg+xml"
    assert [url for url in asked if not url.startswith((server.url, "data:"))] == []


def test_a_short_phone_needs_no_scrolling_to_start_or_to_take_a_turn(new_visitor):
    visitor = new_visitor(viewport={"width": 390, "height": 667})

    expect(visitor.tab().lobby().button("Start game")).to_be_in_viewport(ratio=1)
    expect(visitor.game("A1").button("Show my boards")).to_be_in_viewport(ratio=1)
