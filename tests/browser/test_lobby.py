from playwright.sync_api import expect


def radio(tab, name):
    return tab.page.get_by_role("radio", name=name, exact=True)


def test_only_what_applies_is_offered_and_the_rules_are_one_line(visitor):
    tab = visitor.tab().lobby()
    groups, rules = tab.page.get_by_role("radiogroup"), tab.page.locator(".rules-line p")
    steps = tab.page.locator(".steps")

    def offered():
        return [group.get_attribute("aria-label") for group in groups.all()]

    assert offered() == ["Game", "Who are you playing?", "Screen"]
    expect(rules).to_have_text("Tetris fleet · 8×8 · one shot a turn · no clock")
    expect(steps).to_contain_text("swap seats")
    radio(tab, "Side by side").check()
    expect(steps).to_contain_text("both can watch")
    radio(tab, "Computer").check()
    assert offered() == ["Game", "Who are you playing?", "Level"]
    expect(steps).to_contain_text("The computer sees no more")
    expect(tab.page.get_by_label("Player 2")).to_be_hidden()

    tab.button("Change rules").click()
    for name in ("Classic", "Salvo", "No touching"):
        radio(tab, name).check()

    expect(rules).to_have_text("Classic · 10×10 · salvo · no touching · no clock")
    expect(tab.page.get_by_text("Play online leaves out: salvo, no touching.")).to_be_visible()
    expect(tab.button("Start game")).to_be_in_viewport(ratio=1)


def test_choices_carry_over_to_the_other_game_and_back(visitor):
    tab = visitor.tab().lobby("?opponent=computer&rules=classic")
    radio(tab, "Admiral").check()

    radio(tab, "Connect Four").check()
    expect(radio(tab, "Admiral")).to_be_checked()
    expect(tab.page).to_have_url(f"{tab.site}/?game=connect-four&opponent=computer&level=admiral")
    radio(tab, "Battleship").check()
    tab.button("Start game").click()

    expect(tab.page.locator(".subtitle")).to_have_text("Classic · against Admiral")


def test_play_again_repeats_the_last_set_up_even_after_a_reset(visitor):
    tab = visitor.tab().lobby("?screen=together&rules=classic&firing=streak")
    expect(tab.button("Play again")).to_have_count(0)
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
