"""Retrying mistakes, nudges, and the record."""

from playwright.sync_api import expect

from tests.drivers.accounts import PASSWORD, register
from tests.drivers.fleets import against_row_by_row
from tests.drivers.online import quit_game


def retrying(tab, stage):
    expect(tab.page.locator(f'[data-retry="{stage}"]')).to_be_visible()


def test_mistakes_are_retried_by_keyboard_and_a_refresh_keeps_the_place(visitor):
    tab = visitor.game("H2", "H8", "A1", "A1", "D5", "A2", "H1", "A3", level="recruit")
    page, odds = tab.page, tab.page.locator("[data-odds]")
    quit_game(tab)
    tab.button("Review game").click()
    tab.button("Retry mistakes").click()
    retrying(tab, "asking")
    assert (set(tab.board("enemy").values()), odds.count()) == ({"unknown", "miss"}, 0)

    for key in ["ArrowDown"] * 4 + ["ArrowRight"] * 3 + ["Enter"]:
        page.keyboard.press(key)
    retrying(tab, "right")
    expect(tab.status).to_contain_text("D4 has a chance of")
    expect(odds).to_have_count(63)
    expect(tab.button("Next mistake")).to_be_focused()
    page.keyboard.press("Enter")
    retrying(tab, "asking")
    page.reload()
    expect(page.get_by_text("Mistake 2 of 2")).to_be_visible()
    tab.cell("D5").click()
    expect(tab.alert).to_contain_text("D5 cannot be fired at here")
    tab.cell("H8").click()

    retrying(tab, "wrong")
    expect(tab.status).to_contain_text("The ship hit at D5 could not reach H8.")
    page.reload()
    expect(page.get_by_text("You got 1 of 2 right.")).to_be_visible()
    tab.button("Start again").click()
    expect(page.get_by_text("Mistake 1 of 2")).to_be_visible()


def test_a_nudge_lasts_for_one_shot_and_marks_the_game(visitor):
    tab = visitor.game("D5", "A8", level="recruit")
    nudge, area = tab.page.locator(".nudge"), tab.page.locator(".marks")

    tab.button("Hint").click()
    expect(nudge).to_contain_text("Try near the hit at D5")
    expect(area).to_be_visible()
    expect(tab.page.get_by_role("banner")).to_contain_text("with hints")
    expect(tab.page.locator("[data-odds]")).to_have_count(0)
    tab.fire("H1").expect("turn", moves=4)

    expect(nudge).to_be_empty()
    expect(area).to_have_count(0)


def test_a_guests_first_win_is_in_their_record_and_follows_them_to_an_account(
    visitor, new_visitor, server
):
    *moves, last = against_row_by_row(3)
    tab = visitor.game(*moves, level="admiral").fire(last)
    tab.button("Your first win against Admiral!").click()
    wins = '[data-game="battleship"] [data-against="admiral"] [data-total="wins"]'
    expect(tab.page.locator(wins)).to_have_text("1")
    expect(tab.page.locator('[data-fewest="tetris"]')).to_have_text("19")
    expect(tab.page.locator("[data-common-mistake]")).to_be_visible()

    account = register(server)
    tab.page.get_by_role("main").get_by_role("link", name="Log in").click()
    tab.fill(Email=account.username, Password=PASSWORD).button("Log in").click()
    expect(tab.page.get_by_text("It follows your account")).to_be_visible()
    expect(tab.page.locator("[data-offered]")).to_have_text(["1 finished game"])
    tab.button("Bring them over").click()
    expect(tab.page.get_by_text("They are in your account now.")).to_be_visible()
    expect(tab.page.locator(wins)).to_have_text("1")

    phone = new_visitor().sign_in(account).tab(f"{server.url}/record")
    expect(phone.page.locator(wins)).to_have_text("1")


def test_a_hunt_can_set_a_new_best_and_be_retried(visitor, server):
    visitor.game(*against_row_by_row(9), level="recruit").page.close()
    tab = visitor.tab(f"{server.url}/daily").sink(server, misses=3)
    expect(tab.page.locator(".milestones")).to_contain_text("19 shots, down from 25")

    tab.button("Review game").click()
    tab.button("Retry mistakes").click()

    retrying(tab, "asking")


def test_an_empty_record_has_no_figures_and_says_what_to_play(visitor, server):
    tab = visitor.tab(f"{server.url}/record")

    expect(tab.page.get_by_text("No games yet")).to_be_visible()
    expect(tab.button("Play today’s")).to_be_visible()
    assert not any(map(str.isdigit, tab.page.get_by_role("main").inner_text()))
