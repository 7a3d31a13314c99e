import re

from playwright.sync_api import expect

from tests.drivers.accounts import make_friends
from tests.drivers.discs import DRAW, rig_discs
from tests.drivers.online import matched, quit_game
from tests.drivers.page_checks import check_page

LOBBY = "?game=connect-four"


def test_a_game_at_one_screen_from_the_lobby_to_its_replay(visitor):
    tab = visitor.tab().lobby("?rules=classic")
    page = tab.page
    page.get_by_role("radio", name="Connect Four").check()
    expect(page.locator(".rules-line")).to_contain_text("60 seconds a move")
    expect(page).to_have_url(re.compile(r"/\?game=connect-four$"))
    check_page(page)
    tab.button("Change rules").click()
    tab.fill(Player_1="Ann", Game_name="Sunday").button("Start game").click()
    tab.expect("turn", seat=1, moves=0)
    expect(page.get_by_role("timer")).to_be_visible()

    tab.cell("D1", "shared").hover()
    expect(tab.cell("D6", "shared").locator(".disc")).to_have_css("opacity", "0.5")
    tab.cell("D1", "shared").dblclick()
    tab.expect("turn", seat=2, moves=1)
    tab.drop("DDDDD").cell("D4", "shared").click()
    expect(tab.alert).to_contain_text("Column D is full")
    tab.expect("turn", seat=1, moves=6)
    check_page(page)
    tab.button("Save game").click()
    tab.confirm("Save game")
    expect(tab.screen).to_contain_text(re.compile("Sunday.*Connect Four · two players.*Ann next"))
    tab.button("Resume").click()
    tab.expect("turn", seat=1, moves=6)
    tab.drop("AABBC")

    expect(page.locator('[data-winner="1"]')).to_have_text("Ann wins!")
    winning = page.locator('[data-cell]:has([data-winning="true"])')
    assert [cell.get_attribute("data-cell") for cell in winning.all()] == ["A6", "B6", "C6", "D6"]
    expect(tab.cell("C6", "shared")).to_have_accessible_name("C6, Ann, last disc, winning line")
    check_page(page)
    tab.button("Review game").click()
    tab.button("Last move").click()
    expect(winning).to_have_count(4)
    page.keyboard.press("ArrowLeft")
    expect(winning).to_have_count(0)
    assert (tab.cells("shared", "1"), len(tab.cells("shared", "2"))) == (
        ["D2", "D4", "A6", "B6", "D6"],
        5,
    )
    check_page(page)


def test_a_draw_by_keyboard_and_the_other_side_begins_the_rematch(visitor, server):
    tab = visitor.tab(server.url + rig_discs(server, visitor.guest_key, DRAW[:-2]))
    expect(tab.page.get_by_role("heading", level=1)).to_be_focused()

    for key in ("ArrowDown", "End", "Enter"):
        tab.page.keyboard.press(key)
    tab.expect("turn", seat=2, moves=41)
    tab.page.keyboard.press("Enter")

    expect(tab.page.locator('[data-winner="draw"]')).to_be_visible()
    assert [tab.stat(name, 1) for name in ("wins", "draws")] == ["0", "1"]
    tab.button("Rematch").click()
    tab.expect("turn", seat=2, moves=0)
    expect(tab.page.get_by_role("banner")).to_contain_text("0 – 0 Player 2, 1 drawn")


def test_the_lobby_switches_without_the_server_and_restart_preselects_the_same_game(visitor):
    tab = visitor.tab().lobby("?rules=classic&opponent=computer")
    sent = tab.events_sent

    tab.page.get_by_role("radio", name="Connect Four").check()

    expect(tab.page.get_by_role("radio", name="Computer")).to_be_checked()
    assert tab.events_sent == sent
    tab.button("Start game").click()
    quit_game(tab)
    tab.button("Restart").click()
    expect(tab.page.get_by_role("radio", name="Connect Four")).to_be_checked()
    tab.page.get_by_role("link", name="Battleship").click()
    expect(tab.page.locator(".rules-line")).to_contain_text("Tetris fleet")


def test_admiral_answers_and_a_disc_falls(new_visitor):
    tab = new_visitor(reduced_motion="no-preference").tab()
    tab.start(f"{LOBBY}&opponent=computer&level=admiral").drop("A")

    tab.expect("turn", seat=1, moves=2)

    expect(tab.status).to_contain_text("You dropped a disc on A6. Admiral dropped a disc")
    expect(tab.page.locator(".is-last .disc")).to_have_css("animation-name", "fall")


def test_online_by_queue_with_chat_a_spectator_and_a_rating(new_visitor, server):
    ann, bo, cy = (new_visitor().sign_in(name) for name in ("Ann", "Bo", "Cy"))
    make_friends(server, ann.account, cy.account)
    one, two = matched(ann, bo, LOBBY)
    watching = cy.tab(one.page.url)
    two.fill(Message="Good luck").button("Send").click()
    expect(one.page.get_by_role("log")).to_contain_text("Good luck")
    check_page(one.page)

    for move, column in enumerate("ABABABA"):
        tab = (one, two)[move % 2]
        tab.expect("turn", moves=move)
        tab.drop(column)

    watching.expect("over", moves=7)
    expect(two.page.locator('[data-player="2"]')).to_contain_text("1440? -60")
    check_page(two.page)
    two.page.goto(f"{server.url}/leaderboard")
    expect(two.page.get_by_role("region", name="Connect Four")).to_contain_text("1440?")


def test_online_by_invite_and_by_challenge(new_visitor, server):
    ann, bo = (new_visitor().sign_in(name) for name in ("Ann", "Bo"))
    make_friends(server, ann.account, bo.account)
    host = ann.tab()
    guest = new_visitor().tab(host.invite(LOBBY))
    expect(guest.screen).to_contain_text("Connect Four")
    expect(guest.page.get_by_role("radio")).to_have_count(0)
    guest.button("Accept").click()
    host.expect("turn")
    host.drop("D")
    guest.expect("turn", moves=1)
    guest.button("Quit game").click()
    guest.confirm("Quit game")
    host.expect("over")

    host.social().page.get_by_label("Game", exact=True).select_option("connect-four")
    host.button("Challenge").click()
    friend = bo.tab().lobby()
    friend.button("Notifications").click()
    friend.button("Accept").click()

    host.expect("turn", moves=0)
    expect(friend.cell("G6", "shared")).to_have_attribute("data-state", "empty")
