from playwright.sync_api import expect

from tests.drivers.fleets import all_but_the_last_shot


def left_edge(tab, board):
    return tab.page.locator(f'[data-board="{board}"]').bounding_box()["x"]


def no_ship_was_ever_shown(tab):
    return all(screen.endswith(" 0") for screen in tab.page.evaluate("screens"))


def test_a_turn_is_one_click_and_each_player_keeps_a_side_and_a_colour(visitor):
    tab = visitor.tab().lobby()
    tab.page.get_by_role("radio", name="Side by side").check()
    tab.button("Change rules").click()
    tab.fill(Player_1="Lily", Player_2="Sam").button("Start game").click()
    tab.expect("turn", seat=1)
    name = tab.page.locator('h1 [data-tone="name"]')
    colour = name.evaluate("name => getComputedStyle(name).color")
    left, right = left_edge(tab, "enemy"), left_edge(tab, "own")
    assert left < right

    tab.fire("D4").expect("turn", seat=2, moves=1)

    expect(name).to_have_text("Sam")
    expect(name).not_to_have_css("color", colour)
    assert (left_edge(tab, "own"), left_edge(tab, "enemy")) == (left, right)
    expect(tab.status).to_contain_text("Lily fired at D4")
    assert tab.board("own")["D4"] != "unknown"
    tab.fire("D4").expect("turn", seat=1, moves=2)
    assert no_ship_was_ever_shown(tab)
    tab.page.reload()
    tab.expect("turn", seat=1, moves=2)


def test_a_second_click_or_key_never_fires_for_the_other_player(visitor):
    tab = visitor.game(side_by_side=True)

    tab.cell("A1").dblclick()
    tab.expect("turn", seat=2, moves=1)
    tab.cell("B1", "own").click()  # where a slow second click lands
    expect(tab.alert).to_have_text("It is Player 2’s turn, on the other grid.")
    tab.cell("C3").focus()
    tab.page.keyboard.press("Enter")
    tab.expect("turn", seat=1, moves=2)
    tab.page.keyboard.press("Enter")
    tab.page.keyboard.press("ArrowDown")

    expect(tab.page.locator('[data-board="enemy"] :focus')).to_have_count(1)
    assert tab.shots_sent == ["A1", "C3"]


def test_players_switch_either_way_and_going_back_is_a_hand_over(visitor):
    tab = visitor.game("A5 B5 H1", firing="salvo", turn_limit=60)

    tab.button("Side by side").click()
    tab.expect("turn", seat=2)
    expect(tab.page.get_by_role("timer")).not_to_have_class("is-stopped")
    tab.aim("A1", "A2", "A3").button("Fire").dblclick()
    tab.expect("turn", seat=1, moves=2)
    tab.aim("C5")
    expect(tab.button("Side by side")).to_have_attribute("aria-pressed", "true")
    tab.button("Side by side").click()

    tab.expect("handover", seat=1, moves=2)
    assert no_ship_was_ever_shown(tab)
    assert tab.show_boards().cells("enemy", "aimed") == ["C5"]
    assert len(tab.cells("own", "ship")) == 13


def test_placing_by_hand_still_has_hand_overs(visitor):
    tab = visitor.tab().start("?screen=together&placement=manual")

    for seat in (1, 2):
        tab.expect("handover", seat=seat)
        tab.show_boards().button("Place randomly").click()
        tab.button("Ready").click()

    tab.expect("turn", seat=1)
    assert set(tab.board("own").values()) == set(tab.board("enemy").values()) == {"unknown"}


def test_the_end_keeps_the_sides_and_so_does_a_rematch(visitor):
    tab = visitor.game(*all_but_the_last_shot(), side_by_side=True).fire("F8")

    tab.expect("over", seat=1)
    assert left_edge(tab, "enemy") < left_edge(tab, "own")
    assert (len(tab.cells("enemy", "sunk")), len(tab.cells("own", "ship"))) == (16, 12)
    tab.button("Rematch").click()
    tab.expect("turn", seat=2, moves=0)


def test_on_a_phone_a_slow_second_tap_does_not_act_on_what_has_appeared_there(new_visitor):
    phone = {"viewport": {"width": 375, "height": 553}, "has_touch": True, "is_mobile": True}
    tab = new_visitor(**phone).game("A5 B5 H1", firing="salvo").show_boards().aim("A1", "A2", "A3")
    # The second tap is made by the page itself, as soon as the hand-over is there.
    tab.page.evaluate("""() => addEventListener("click", ({ clientX, clientY }) => {
        const second = { clientX, clientY, pointerType: "touch", detail: 1, bubbles: true };
        const tap = new PointerEvent("click", second);
        new MutationObserver((_, observer) => {
            const button = document.querySelector(".hand-over .button-plain");
            if (button) [observer.disconnect(), button.dispatchEvent(tap)];
        }).observe(document, { subtree: true, childList: true });
    }, { once: true })""")

    tab.button("Fire").tap()

    tab.expect("handover", seat=1, moves=2)
    assert "switch_screen" not in "".join(tab.sent)
    tab.button("Side by side").click(position={"x": 3, "y": 3})
    tab.button("Menu").tap()
    tab.button("Side by side").tap()
    tab.expect("handover")
    expect(tab.button("Quit game")).to_be_hidden()
