import pytest
from playwright.sync_api import expect

from tests.drivers.online import quit_game
from tests.drivers.page_checks import words_and_controls
from tests.drivers.server import Server


def offered(tab):
    return [each.get_attribute("aria-label") for each in tab.page.get_by_role("radiogroup").all()]


def test_a_newcomer_sees_ships_few_words_and_nothing_empty_without_scrolling(new_visitor, tmp_path):
    with Server(tmp_path) as new_site:
        tab = (visitor := new_visitor(new_site)).tab().lobby()
        expect(tab.button("Record")).to_be_visible()

        for width, height in ((1280, 720), (390, 664)):
            tab.page.set_viewport_size({"width": width, "height": height})
            for opponent in ("Computer", "Friend", "Stranger", "Same screen"):
                words, controls = words_and_controls(tab.pick(opponent).page)
                assert 30 < words <= 70
                assert 10 < controls <= 20
                assert tab.page.evaluate("document.documentElement.scrollHeight") == height
            expect(tab.page.locator(".lobby-picture .ship").first).to_be_in_viewport(ratio=0.9)
        for empty in ("Finished games", "Leaderboard", "Earlier days", "Looking for a game"):
            expect(tab.page.get_by_text(empty)).to_have_count(0)
        visitor.context.close()


def test_each_opponent_has_its_choice_its_rules_and_its_button(visitor):
    tab = visitor.tab().lobby()
    rules, who = tab.page.locator(".rules-line p"), ["Game", "Who are you playing?"]
    assert offered(tab) == [*who, "Screen"]
    expect(rules).to_have_text("Tetris fleet · 8×8")

    tab.pick("Computer").button("Change rules").click()
    expect(tab.button("Start game")).to_be_in_viewport(ratio=1)
    assert offered(tab) == [*who, "Level", "Fleet", "Placement", "Firing"]
    expect(tab.page.get_by_label("Player 2")).to_be_hidden()
    tab.button("More").click()
    tab.pick("Classic", "Salvo", "No touching", "60 seconds a move")
    expect(rules).to_have_text("Classic · 10×10 · salvo · no touching · 60 seconds a move")

    expect(tab.pick("Friend").button("Invite a friend")).to_be_visible()
    assert offered(tab)[2:] == [
        "Clock",
        "Fleet",
        "Placement",
        "Firing",
        "Touching",
        "Hits",
        "Head start",
    ]
    expect(tab.radio("60 seconds a move")).to_be_checked()
    expect(tab.page.get_by_label("Game name")).to_be_hidden()

    expect(tab.pick("Stranger").button("Play online")).to_be_visible()
    assert offered(tab)[2:] == ["Fleet", "Placement"]
    expect(rules).to_have_text("Classic · 10×10 · 60 seconds a move")

    tab.pick("Same screen", "Side by side").button("How to play").click()
    expect(tab.page.get_by_role("dialog")).to_contain_text("both can watch")


@pytest.mark.parametrize(
    ("address", "is_shown"),
    [("?hits=named", True), ("?rules=sea-battle", False), ("contest/new?touching=no", True)],
)
def test_the_rare_rules_are_shown_if_one_is_on(visitor, server, address, is_shown):
    tab = visitor.tab(f"{server.url}/{address}")

    tab.button("Change rules").click()

    expect(tab.button("More")).to_be_visible()
    assert ("Hits" in offered(tab)) is is_shown


def test_a_saved_game_comes_first_on_a_phone_and_older_ones_are_one_tap_away(new_visitor):
    visitor = new_visitor(viewport={"width": 375, "height": 553})
    for _ in range(2):
        visitor.game().page.close()
    tab = visitor.game("A1")
    tab.button("Menu").click()
    tab.button("Save game").click()
    tab.fill(Game_name="Sunday").confirm("Save game")

    rows = tab.page.locator('[data-open-game="yours"]')
    expect(rows.first).to_contain_text("Sunday")
    expect(rows.first).to_be_in_viewport(ratio=1)
    expect(tab.button("Start game")).to_be_in_viewport(ratio=1)
    assert [row.is_visible() for row in rows.all()] == [True, True, False]
    tab.button("1 more").click()
    expect(rows.last).to_be_visible()


def test_connect_four_is_reset_to_its_own_lobby_and_a_finished_game_is_listed(visitor):
    quit_game(visitor.game("A1", "A1"))
    tab = visitor.tab().start("?game=connect-four")

    tab.button("Reset").click()
    tab.confirm("Reset game")

    expect(tab.radio("Connect Four")).to_be_checked()
    expect(tab.page.get_by_text("Finished games")).to_be_visible()


def test_choices_carry_over_to_the_other_game_and_back(visitor):
    tab = visitor.tab().lobby("?opponent=computer&rules=classic")
    tab.radio("Hard").check()

    tab.radio("Connect Four").check()
    expect(tab.radio("Hard")).to_be_checked()
    expect(tab.page).to_have_url(f"{tab.site}/?game=connect-four&opponent=computer&level=admiral")
    tab.radio("Battleship").check()
    tab.button("Start game").click()

    expect(tab.page.locator(".subtitle")).to_have_text("Classic · against Admiral")


def test_play_again_repeats_the_last_set_up_even_after_a_reset(visitor):
    tab = visitor.tab().lobby("?screen=together&rules=classic&firing=streak")
    expect(tab.button("Play again")).to_have_count(0)
    tab.button("Change rules").click()
    tab.fill(Player_1="Lily", Player_2="Sam").button("Start game").click()
    tab.expect("turn")
    tab.button("Reset").click()
    tab.confirm("Reset game")
    tab.expect("lobby")

    tab = visitor.tab().lobby()
    expect(tab.page.get_by_text("Classic · streak · Lily and Sam · side by side")).to_be_visible()
    tab.button("Play again").dblclick()

    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Lily, take your shot")
    expect(tab.page.locator(".subtitle")).to_have_text("Classic · streak · side by side")
    expect(tab.lobby().button("Resume")).to_have_count(1)
    tab.button("Start game").click()
    tab.expect("handover")
    tab.button("Side by side").click()
    tab.expect("turn")
    tab.lobby().button("Play again").click()
    expect(tab.page.locator(".subtitle")).to_have_text("Tetris fleet · side by side")


def test_deleting_a_game_leaves_the_focus_on_a_heading(visitor):
    for _ in range(2):
        visitor.game().page.close()
    tab = visitor.tab().lobby()

    for heading in ("Waiting for you", "Find their fleet"):
        tab.button("Delete").first.click()
        tab.confirm("Delete game")
        expect(tab.page.get_by_role("heading", name=heading)).to_be_focused()


def test_the_save_dialog_forgets_cancelled_text(visitor):
    tab = visitor.game()

    for cancel in (tab.button("Cancel").click, lambda: tab.page.keyboard.press("Escape")):
        tab.button("Save game").click()
        tab.fill(Game_name="Oops")
        cancel()
        expect(tab.page.get_by_label("Game name")).to_have_value("")
