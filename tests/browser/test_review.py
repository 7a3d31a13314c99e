import re

from playwright.sync_api import expect

from battleship_app.core.tokens import token_hash
from tests.drivers.online import quit_game
from tests.drivers.page_checks import check_page, words_and_controls


def at_move(tab, number):
    expect(tab.page.locator(f'[data-step="{number}"]')).to_be_visible()


def test_a_replay_steps_in_the_browser_and_the_url_keeps_the_move(visitor):
    tab = visitor.in_phase("over")
    page = tab.page
    page.clock.install()
    tab.button("Review game").click()
    at_move(tab, 31)
    expect(tab.button("Retry mistakes")).to_be_in_viewport(ratio=1)
    expect(page.locator('[data-stat="luck"]').last).to_be_hidden()
    assert 60 < words_and_controls(page, left_out=".board, .moves")[0] < 120
    tab.button("First move").click()
    at_move(tab, 0)
    assert (len(tab.cells("own", "ship")), tab.cells("enemy", "hit")) == (16, [])
    expect(page.locator("[data-summary]")).to_contain_text("Player 1")
    sent = tab.events_sent

    tab.button("Next move").dblclick()
    at_move(tab, 2)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")

    at_move(tab, 3)
    assert tab.cells("enemy", "hit") == ["G6", "G7"]
    expect(tab.status).to_contain_text(re.compile(r"fired at G7: a hit.*\d+% chance", re.S))
    expect(page.locator('[data-board="own"] [data-odds]')).to_have_count(0)
    expect(page.locator('[data-board="enemy"] [data-odds]')).to_have_count(63)
    expect(page.locator('[data-best="true"]')).to_have_count(1)
    tab.cell("A1").hover()
    number = "tint => getComputedStyle(tint, '::after').display"
    assert [tab.cell(c).locator(".heat-cell").evaluate(number) for c in ("A1", "A2")] == [
        "block",
        "none",
    ]
    page.get_by_role("slider").fill("29")
    at_move(tab, 29)
    tab.button("Play").click()
    page.clock.run_for(1000)
    at_move(tab, 31)
    expect(tab.button("Play")).to_be_visible()
    page.get_by_role("region", name="Moves").get_by_role("button").nth(6).click()
    expect(tab.status).to_contain_text("the L is sunk")
    assert tab.events_sent == sent
    expect(page).to_have_url(re.compile(r"/review\?move=7$"))
    page.reload()
    at_move(tab, 7)
    expect(page.locator(".moments li")).to_have_count(3)
    (moment := page.locator(".moments button").first).click()
    expect(tab.status).to_contain_text(moment.locator("> span").inner_text())
    expect(page.locator(".marks")).to_be_visible()
    page.get_by_role("slider").fill("7")
    expect(page).to_have_url(re.compile(r"=7$"))
    tab.button("Skill and luck").click()
    expect(page.locator("[data-graded]")).to_be_visible(timeout=90_000)
    expect(page.locator("[data-hardiness]").first).to_contain_text(re.compile(r"about \d+ shots"))
    check_page(page)

    page.goto(page.url.replace("=7", "=999"))
    at_move(tab, 31)


def test_a_local_review_is_private_until_it_is_shared(visitor, new_visitor):
    tab = visitor.game("A1", "A1")
    quit_game(tab)
    tab.button("Restart").click()
    tab.page.get_by_text("Finished games").click()
    expect(tab.screen).to_contain_text("Player 2 wins!")
    tab.button("Review game").click()
    at_move(tab, 2)
    friend = new_visitor().tab(tab.page.url)
    friend.expect("missing")

    state = tab.page.locator("[data-sharing]")
    tab.button("Share").click()
    expect(tab.page.get_by_role("dialog")).to_contain_text("It is private")
    tab.page.reload()
    expect(state).to_have_text("Private")

    tab.button("Share").click()
    tab.button("Start sharing").press("Enter")

    expect(state).to_have_text("Shared")
    expect(tab.button("Close")).to_be_focused()
    friend.page.goto(tab.page.get_by_label("Review link").input_value())
    at_move(friend, 2)
    expect(friend.button("Back to the game")).to_have_count(0)
    tab.button("Stop sharing").click()
    expect(state).to_have_text("Private")
    friend.expect("missing")


def test_an_unfinished_game_is_refused_and_sends_no_fleet(visitor, new_visitor):
    other = new_visitor()
    url = visitor.game("A1", opponent_id=token_hash(other.guest_key)).page.url + "/review"

    player, stranger = other.tab(url), new_visitor().tab(url)

    expect(player.screen).to_contain_text("not over yet")
    expect(stranger.screen).to_contain_text("No such game")
    assert [each.page.evaluate("screens") for each in (player, stranger)] == [["missing 0"]] * 2
    player.button("Back to the game").click()
    player.expect("turn")
    expect(player.button("Hint")).to_have_count(0)


def test_a_second_press_of_hint_shows_the_odds_and_a_third_hides_them(visitor):
    tab = visitor.tab().start("?opponent=computer&rules=classic")
    odds, hint = tab.page.locator("[data-odds]"), tab.button("Hint")
    hint.click()
    expect(tab.page.get_by_text("Press Hint again")).to_be_visible()
    expect(odds).to_have_count(0)

    hint.click()

    expect(odds).to_have_count(100)
    tab.fire("E5").expect("turn", moves=2)
    tab.page.reload()
    expect(odds).to_have_count(99)
    check_page(tab.page)
    hint.click()
    expect(odds).to_have_count(0)
    expect(tab.page.get_by_role("banner")).to_contain_text("with hints")
