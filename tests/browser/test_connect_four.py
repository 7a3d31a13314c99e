import re

from playwright.sync_api import expect

from tests.drivers.accounts import make_friends
from tests.drivers.discs import DRAW, rig_discs
from tests.drivers.online import matched, quit_game
from tests.drivers.page_checks import check_looks

LOBBY = "?game=connect-four"


def test_a_game_at_one_screen_from_the_lobby_to_its_replay(visitor):
    table = visitor.tab().lobby("?rules=classic")
    page = table.page
    page.get_by_role("radio", name="Connect Four").check()
    expect(page.get_by_role("radio", name="60 seconds")).to_be_checked()
    expect(page).to_have_url(re.compile(r"/\?game=connect-four$"))
    check_looks(page)
    table.fill(Player_1="Ann", Game_name="Sunday").button("Start game").click()
    table.expect("turn", seat=1, moves=0)
    expect(page.get_by_role("timer")).to_be_visible()

    table.cell("D1", "shared").hover()
    expect(table.cell("D6", "shared").locator(".disc")).to_have_css("opacity", "0.5")
    table.cell("D1", "shared").dblclick()
    table.expect("turn", seat=2, moves=1)
    table.drop("DDDDD").cell("D4", "shared").click()
    expect(table.alert).to_contain_text("Column D is full")
    table.expect("turn", seat=1, moves=6)
    check_looks(page)
    table.button("Save game").click()
    table.confirm("Save game")
    expect(table.screen).to_contain_text(re.compile("Sunday.*Connect Four · two players.*Ann next"))
    table.button("Resume").click()
    table.expect("turn", seat=1, moves=6)
    table.drop("AABBC")

    expect(page.locator('[data-winner="1"]')).to_have_text("Ann wins!")
    winning = page.locator('[data-cell]:has([data-winning="true"])')
    assert [cell.get_attribute("data-cell") for cell in winning.all()] == ["A6", "B6", "C6", "D6"]
    expect(table.cell("C6", "shared")).to_have_accessible_name("C6, Ann, last disc, winning line")
    check_looks(page)
    table.button("Review game").click()
    table.button("Last move").click()
    expect(winning).to_have_count(4)
    page.keyboard.press("ArrowLeft")
    expect(winning).to_have_count(0)
    assert (table.cells("shared", "1"), len(table.cells("shared", "2"))) == (
        ["D2", "D4", "A6", "B6", "D6"],
        5,
    )
    check_looks(page)


def test_a_draw_by_keyboard_and_the_other_side_begins_the_rematch(visitor, server):
    table = visitor.tab(server.url + rig_discs(server, visitor.guest_key, DRAW[:-2]))
    expect(table.page.get_by_role("heading", level=1)).to_be_focused()

    for key in ("ArrowDown", "End", "Enter"):
        table.page.keyboard.press(key)
    table.expect("turn", seat=2, moves=41)
    table.page.keyboard.press("Enter")

    expect(table.page.locator('[data-winner="draw"]')).to_be_visible()
    assert [table.stat(name, 1) for name in ("wins", "draws")] == ["0", "1"]
    table.button("Rematch").click()
    table.expect("turn", seat=2, moves=0)
    expect(table.page.get_by_role("banner")).to_contain_text("Series 0 – 0, 1 drawn")


def test_the_lobby_switches_without_the_server_and_a_game_leads_back_to_its_own(visitor):
    table = visitor.tab().lobby("?rules=classic&opponent=computer")
    sent = table.events_sent

    table.page.get_by_role("radio", name="Connect Four").check()

    expect(table.page.get_by_role("radio", name="Two players")).to_be_checked()
    assert table.events_sent == sent
    table.button("Start game").click()
    quit_game(table)
    table.button("Restart").click()
    expect(table.page.get_by_role("radio", name="Connect Four")).to_be_checked()
    table.page.get_by_role("link", name="Battleship").click()
    expect(table.page.get_by_role("radio", name="Tetris fleet")).to_be_checked()


def test_admiral_answers_and_a_disc_falls(new_visitor):
    table = new_visitor(reduced_motion="no-preference").tab()
    table.start(f"{LOBBY}&opponent=computer&level=admiral").drop("A")

    table.expect("turn", seat=1, moves=2)

    expect(table.status).to_contain_text("You dropped a disc on A6. Admiral dropped a disc")
    expect(table.page.locator(".is-last .disc")).to_have_css("animation-name", "fall")


def test_online_by_queue_with_chat_a_spectator_and_a_rating(new_visitor, server):
    ann, bo, cy = (new_visitor().sign_in(name) for name in ("Ann", "Bo", "Cy"))
    make_friends(server, ann.account, cy.account)
    one, two = matched(ann, bo, LOBBY)
    watching = cy.tab(one.page.url)
    two.fill(Message="Good luck").button("Send").click()
    expect(one.page.get_by_role("log")).to_contain_text("Good luck")
    check_looks(one.page)

    for move, column in enumerate("ABABABA"):
        table = (one, two)[move % 2]
        table.expect("turn", moves=move)
        table.drop(column)

    watching.expect("over", moves=7)
    expect(two.page.locator('[data-player="2"]')).to_contain_text("1440? -60")
    check_looks(two.page)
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
