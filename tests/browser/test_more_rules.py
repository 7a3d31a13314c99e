"""Sea Battle, the rarer options, and the editor of an own fleet."""

from playwright.sync_api import expect


def verdict(tab):
    return tab.page.locator("[data-playable]")


def test_sea_battle_picks_the_extra_shot_and_leaving_it_puts_that_back(visitor):
    tab = visitor.tab().lobby()
    tab.button("Change rules").click()

    tab.radio("Sea Battle").check()
    expect(tab.radio("Streak")).to_be_checked()
    expect(tab.page).to_have_url(f"{tab.site}/?rules=sea-battle")
    tab.radio("Classic").check()
    expect(tab.radio("Single")).to_be_checked()
    expect(tab.page).to_have_url(f"{tab.site}/?rules=classic")
    tab.button("More").click()
    tab.pick("Salvo", "No touching", "Sea Battle", "Classic")
    expect(tab.page).to_have_url(f"{tab.site}/?rules=classic&firing=salvo&touching=no")
    tab.radio("Sea Battle").check()
    tab.button("Start game").click()

    assert len(tab.show_boards().cells("own", "ship")) == 20
    expect(tab.page.locator(".subtitle")).to_have_text("Sea Battle · two players")


def test_a_head_start_a_named_hit_and_a_shot_for_each_ship(visitor):
    tab = visitor.game(firing="afloat", hits="named", headstart=3).show_boards()
    expect(tab.status).to_contain_text("head start: 3 free shots")

    tab.fire("A7")
    expect(tab.status).to_contain_text("hit on the Block")
    tab.fire("A1").fire("A2").aim("A5", "B5", "C5", "D5").button("Fire").click()

    tab.expect("handover", seat=2, moves=4)
    expect(tab.show_boards().page.get_by_text("0 of 3 aimed")).to_be_visible()


def test_a_fleet_is_drawn_by_touch_and_keyboard_and_its_link_plays_it(new_visitor):
    tab = new_visitor(has_touch=True).tab().lobby("?opponent=computer&level=admiral")
    tab.button("Change rules").click()
    tab.radio("Your own").check()
    tab.button("Nothing").tap()
    expect(verdict(tab)).to_contain_text("Ship 1 has no cells")
    for cell in ("B2", "C3"):
        tab.cell(cell, "editor").tap()
    expect(verdict(tab)).to_contain_text("Ship 1 is in pieces")
    tab.button("Start game").click()
    expect(tab.alert).to_contain_text("Ship 1 is in pieces")
    tab.cell("C2", "editor").tap()
    tab.button("Add ship").click()
    tab.cell("A1", "editor").focus()
    for key in ("Enter", "ArrowRight", "Space"):
        tab.page.keyboard.press(key)
    tab.button("Copy ship").click()
    tab.page.get_by_label("Grid", exact=True).select_option("7")
    expect(verdict(tab)).to_have_text("Ready to play: Corvette, 2 × Patrol Boat.")
    assert tab.page.url.endswith("&rules=custom&size=7&fleet=xx.ox%2Cxx%2Cxx")

    friend = new_visitor().tab(tab.page.url)
    expect(verdict(friend)).to_contain_text("Corvette, 2 × Patrol Boat")
    friend.button("Start game").click()
    friend.expect("turn")
    assert (len(friend.board("enemy")), len(friend.cells("own", "ship"))) == (49, 7)
    friend.cell("A1").click()
    friend.expect("turn", moves=2)


def test_the_editor_counts_quick_clicks_and_a_preset_brings_its_rule_and_its_names(visitor):
    tab = visitor.tab().lobby("?rules=custom&fleet=xx")

    tab.button("Copy ship").click(click_count=3)
    expect(verdict(tab)).to_have_text("Ready to play: 4 × Patrol Boat.")

    tab.button("Sea Battle").click()
    expect(verdict(tab)).to_contain_text("Battleship, 2 × Cruiser, 3 × Destroyer, 4 × Torpedo Boat")
    expect(tab.radio("No touching")).to_be_checked()
    tab.page.reload()
    tab.button("Start game").click()
    expect(tab.show_boards().page.locator(".board-own .roster")).to_contain_text("Cruiser")


def test_a_contest_takes_an_own_fleet_from_its_address(visitor, server):
    tab = visitor.tab(f"{server.url}/contest/new?rules=custom&size=6&fleet=xxx,x&hits=named")
    expect(verdict(tab)).to_contain_text("Destroyer, Torpedo Boat")
    tab.button("Create contest").click()
    tab.fill(Nickname="Lily").button("Join").click()

    assert tab.sink(server).stat("shots", 1) == "4"
