import re

import pytest
from playwright.sync_api import expect

from battleship_app.core.tokens import token_hash
from tests.drivers.accounts import PASSWORD, post
from tests.drivers.fleets import NORTH, SOUTH
from tests.drivers.online import matched, opening_shots, quit_game
from tests.drivers.page_checks import check_page
from tests.drivers.pictures import expect_picture
from tests.drivers.visitor import NETWORK_ERRORS


@pytest.fixture
def ann(new_visitor):
    return new_visitor().sign_in("Ann")


@pytest.fixture
def bo(new_visitor):
    return new_visitor().sign_in("Bo")


def player(tab, seat):
    return tab.page.locator(f'[data-player="{seat}"]')


def test_two_strangers_play_a_rated_series_while_a_third_waits(ann, bo, new_visitor):
    one, two = matched(ann, bo)
    third = new_visitor().sign_in("Cy").tab().queue()
    expect(one.page).to_have_title("Your turn · Battleship")
    expect(two.page).to_have_title(f"{ann.account.username}’s turn · Battleship")
    expect(one.button("Reset")).to_have_count(0)
    *hits, last = two.cells("own", "ship")
    for hit, miss in zip(hits, one.cells("own", "water"), strict=False):
        one.expect("turn")
        one.fire(hit)
        two.expect("turn")
        two.fire(miss)
    one.expect("turn")

    one.fire(last)

    expect(two.status).to_contain_text("You lost every ship")
    expect(player(two, 1)).to_contain_text("1560? +60")
    expect(player(two, 2)).to_contain_text("1440? -60")
    expect(two.page.locator('.board[data-fresh="true"]')).to_have_count(1)
    leaving = one.button("Return to menu").bounding_box()
    two.button("Rematch").click()
    expect(one.page).to_have_title(re.compile(r"Rematch\?"))
    assert one.button("Return to menu").bounding_box() == leaving, (
        "no button moves under the pointer"
    )
    one.page.reload()
    one.page.set_viewport_size({"width": 390, "height": 844})
    one.button("Chat").click()
    one.page.get_by_label("Message").fill("gg")
    one.button("Back to the game").click()
    expect(one.button("Accept")).to_be_in_viewport()
    one.button("Accept").click()
    two.expect("turn", seat=2, moves=0)
    expect(one.page.get_by_role("banner")).to_contain_text("You 1 – 0 Bo")
    third.button("Return to menu").click()
    third.expect("lobby")
    third.page.goto(one.page.url)
    third.expect("missing")


def test_quitting_resigns_and_an_offer_reaches_the_lobby_and_can_be_declined(ann, bo):
    one, two = matched(ann, bo)
    opening_shots(one, two)
    check_page(one.page)
    quit_game(two)
    expect(one.status).to_contain_text(f"{bo.account.username} resigned")
    two.button("Return to menu").click()
    two.expect("lobby")

    one.button("Rematch").click()

    two.button("See the offer").click()
    expect(two.alert).to_contain_text("offers a rematch")
    check_page(two.page)
    two.button("Decline").click()
    expect(one.screen).to_contain_text("declined the rematch")


def test_both_place_at_once_and_leaving_then_aborts(ann, bo):
    one, two = matched(ann, bo, "?placement=manual&rules=classic")
    for tab in (two, one):
        tab.expect("placing")
        tab.button("Place randomly").click()
    two.button("Ready").click()
    two.expect("waiting")
    expect(one.page.get_by_role("timer")).to_have_text(re.compile(r"1:\d\d|2:00"))

    quit_game(one)

    expect(two.page.get_by_role("heading", level=1)).to_have_text("Game called off")
    expect(player(two, 2).locator("[data-rating]")).to_have_text("1500?")


def test_chat_is_escaped_survives_a_refresh_and_can_be_muted(ann, bo):
    one, two = matched(ann, bo)
    log, field = two.page.get_by_role("log"), one.page.get_by_label("Message")
    field.fill("<img src=x> & café")
    field.press("Enter")
    expect(log).to_contain_text("<img src=x> & café")
    two.button("Mute").click()
    expect(two.button("Unmute")).to_be_visible()

    for number in range(6):
        field.fill(f"Spam {number}")
        field.press("Enter")

    expect(one.alert).to_contain_text("Too many messages. Try again in")
    expect(field).to_have_value(re.compile("Spam"))
    two.page.reload()
    expect(log).to_have_text("Your opponent’s messages are hidden.")
    two.button("Unmute").click()
    expect(log).to_contain_text("Spam 3")


def test_a_player_comes_back_on_a_second_device_and_after_a_restart(ann, bo, new_visitor, server):
    one, two = matched(ann, bo)
    opening_shots(one, two)
    expect(player(one, 2)).to_contain_text("Connected")
    two.button("Battleship").click()
    expect(player(one, 2)).to_contain_text("Not connected")

    phone = new_visitor().sign_in(bo.account)
    phone.context.clock.set_system_time(0)
    second = phone.tab().lobby()
    second.button("Resume").click()
    expect(player(one, 2)).to_have_attribute("data-connected", "true")
    expect(second.page.get_by_role("timer")).to_have_text(re.compile(r"0:[2-5]\d"))
    for account in (ann.account, bo.account):
        expect_picture(second.page, account.username, "svg")
    ann.expected_error = bo.expected_error = phone.expected_error = NETWORK_ERRORS
    server.kill()
    server.start()

    expect(one.alert).to_be_hidden()
    one.fire("B2")
    second.expect("turn", seat=2, moves=3)


def test_the_server_fires_for_a_player_who_has_gone(new_visitor):
    here, gone = new_visitor(), new_visitor()
    opponent_id = token_hash(gone.guest_key)

    tab = here.game("A1", "A1", "B1", fleets=(NORTH, SOUTH), opponent_id=opponent_id, turn_limit=1)

    expect(tab.screen).to_contain_text("ran out of time 3 times in a row")
    expect(tab.page.locator('[data-winner="1"]')).to_be_visible()


def test_alone_in_the_queue_a_player_is_offered_an_invite_or_the_computer(ann):
    tab = ann.tab()
    tab.page.clock.install()
    tab.queue().expect("queue")
    expect(tab.button("Invite a friend")).to_be_hidden()

    tab.page.clock.fast_forward(11_000)

    expect(tab.button("Invite a friend")).to_be_visible()
    check_page(tab.page)
    tab.button("Play the computer").click()
    tab.expect("turn", seat=1, moves=0)


def test_an_invite_is_used_by_accepting_it_and_not_by_opening_it(ann, new_visitor, server):
    ann.context.grant_permissions(["clipboard-read", "clipboard-write"])
    host = ann.tab()
    link = host.invite("?firing=streak&clock=on")
    host.button("Copy link").click()
    expect(host.button("Copied")).to_be_visible()
    assert host.page.evaluate("navigator.clipboard.readText()") == link
    expect(host.button("Copy link")).to_be_visible()
    assert link.startswith(f"{server.url}/invite/")
    looker, guest = new_visitor().tab(link), new_visitor().tab(link)
    expect(looker.screen).to_contain_text(f"{ann.account.username} invites you")
    check_page(looker.page)

    guest.button("Accept").dblclick()

    host.expect("turn", seat=1)
    guest.expect("waiting", seat=1)
    expect(guest.page.locator(".subtitle")).to_contain_text("streak · online · unrated")
    expect(guest.screen).to_contain_text("Log in to chat")
    expect(looker.screen).to_contain_text("has been used")


def test_an_invites_sender_on_another_page_is_called_when_it_is_accepted(ann, new_visitor):
    host = ann.tab()
    link = host.invite("?clock=on")
    expect(host.lobby().button("See the link")).to_be_visible()
    host.start("?opponent=computer")

    new_visitor().tab(link).button("Accept").click()

    expect(host.page.get_by_text("Guest is here, and waiting for you")).to_be_in_viewport()
    host.button("Join").click()
    expect(host.screen).to_have_attribute("data-online", "true")
    expect(host.button("Join")).to_have_count(0)


@pytest.mark.release
@pytest.mark.parametrize("path", ["register", "login", "profile"])
def test_account_pages_look_right(new_visitor, server, path):
    visitor = new_visitor().sign_in() if path == "profile" else new_visitor()
    page = visitor.tab(f"{server.url}/{path}").page
    page.locator(".account-form").first.wait_for()

    check_page(page)


def test_a_player_who_is_logged_out_in_mid_game_is_told_so_and_can_come_back(new_visitor, server):
    ann, bo = new_visitor().sign_in(), new_visitor().sign_in("Bo")
    tab, _ = matched(ann, bo)
    new = {"password": PASSWORD, "new_password": "another password"}

    post(server, "password", ann.account.session_key, **new)

    expect(tab.page.get_by_role("heading", level=1)).to_have_text("You were logged out")
    tab.button("Log in").click()
    tab.fill(Email=ann.account.email, Password=new["new_password"]).page.keyboard.press("Enter")
    tab.expect("turn")
