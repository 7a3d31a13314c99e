from playwright.sync_api import expect

from tests.drivers.page_checks import serious_violations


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


def test_pages_have_titles_and_an_icon_and_request_nothing_from_another_host(visitor, server):
    tab, asked = visitor.tab(), []
    tab.page.on("request", lambda request: asked.append(request.url))

    expect(tab.lobby().page).to_have_title("Battleship")
    expect(tab.start().page).to_have_title("Player 1 is next · Battleship")
    expect(tab.show_boards().page).to_have_title("Player 1 to fire · Battleship")

    icon = tab.page.locator("link[rel=icon]").get_attribute("href")
    assert tab.page.request.get(server.url + icon).headers["content-type"] == "image/svg+xml"
    assert [url for url in asked if not url.startswith((server.url, "data:"))] == []
