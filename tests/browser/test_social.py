import re

import pytest
from playwright.sync_api import expect

from tests.drivers.accounts import id_of, make_friends
from tests.drivers.page_checks import check_page


@pytest.fixture
def three(new_visitor):
    return [new_visitor().sign_in(name) for name in ("Ann", "Bö", "Cy")]


@pytest.fixture
def friends(three, server):
    """Ann is a friend of both the others."""
    for other in three[1:]:
        make_friends(server, three[0].account, other.account)
    return three


def panel(tab):
    return tab.page.locator("[data-panel]")


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def ask(tab, visitor):
    tab.fill(Find_a_player=f" {visitor.account.username[1:].upper()}")
    tab.button("Add friend").click()
    expect(panel(tab)).to_contain_text("Request sent")


def write(tab, text):
    field = panel(tab).get_by_label("Message", exact=True)
    field.fill(text)
    field.press("Enter")


def test_requests_arrive_in_every_tab_and_while_away_and_disturb_no_game(three):
    ann, bo, cy = three
    game, other_tab = bo.game("A1").show_boards(), bo.tab().lobby()
    before = game.snapshot()
    asking = ann.tab().lobby().social()
    ask(asking, bo)
    game.unread("Notifications", 1)
    other_tab.unread("Notifications", 1)

    game.button("Notifications").click()
    other_tab.unread("Notifications", 0)
    check_page(game.page)
    game.button("Accept").click()

    expect(asking.friend(bo.account.username)).to_have_attribute("data-presence", "online")
    game.page.keyboard.press("Escape")
    expect(game.button("Notifications")).to_be_focused()
    assert game.snapshot() == before
    game.social().fire("H1")

    ask(asking, cy)
    check_page(asking.page)
    returning = cy.tab().lobby()
    returning.unread("Notifications", 1)
    returning.button("Notifications").click()
    expect(returning.button("Accept")).to_be_visible()
    asking.button("Withdraw").click()
    expect(panel(returning)).to_contain_text("Withdrawn")
    expect(returning.button("Accept")).to_have_count(0)


def test_a_double_click_accepts_one_request(three):
    ann, *others = three
    for other in others:
        ask(other.tab().lobby().social(), ann)
    tab = ann.tab().lobby()
    tab.button("Notifications").click()

    tab.button("Accept").first.dblclick(delay=150)

    expect(tab.social().page.locator("[data-friend]")).to_have_count(1)


def test_direct_messages_are_escaped_counted_paged_saved_and_private(friends, server):
    ann, bo, _cy = friends
    for number in range(30):
        server.sql(
            "INSERT INTO letter (sender_id, recipient_id, text, sent_at) VALUES (?, ?, ?, ?)",
            *(id_of(server, each.account) for each in (ann, bo)),
            f"Old note {number}.",
            "2030-01-01 12:00:00",
        )
    one, two, third = (each.tab().lobby() for each in friends)
    press(third.social().friend(ann.account.username), "Chat")
    press(one.social().friend(bo.account.username), "Chat")
    expect(one.page.get_by_label("Message", exact=True)).to_be_focused()
    one.fill(Message="Half a thou").button("Back").click()
    press(one.friend(bo.account.username), "Chat")
    expect(one.page.get_by_label("Message", exact=True)).to_have_value("Half a thou")

    write(one, "<b>Ahoy</b> & café")

    two.unread("Social", 1)
    two.page.reload()
    two.social().button("Chat").click()
    log = two.page.get_by_role("log")
    expect(log).to_contain_text("<b>Ahoy</b> & café")
    two.unread("Social", 0)
    expect(log).not_to_contain_text("Old note 0.")
    two.button("Earlier messages").click()
    expect(log).to_contain_text("Old note 0.")
    write(two, "x" * 1001)
    expect(two.alert).to_contain_text("at most 1,000 characters")
    expect(two.page.get_by_label("Message", exact=True)).to_have_value("x" * 1001)
    write(two, "x" * 1000)
    expect(one.page.get_by_role("log")).to_contain_text("x" * 1000)
    check_page(one.page)
    expect(third.page.get_by_role("log")).to_have_text("No messages yet. Say hello.")


def test_a_challenge_takes_both_into_a_game_which_a_friend_watches(friends, new_visitor):
    ann, bo, cy = friends
    one = ann.tab().lobby("?clock=on").social()
    two, third = bo.tab().lobby(), cy.tab().lobby().social()
    elsewhere = ann.game("A1")
    panel(one).get_by_label("Fleet").select_option("classic")
    for other in (bo, cy):
        one.friend(other.account.username).get_by_text("Challenge").dblclick(delay=120)
        expect(one.friend(other.account.username)).to_contain_text("challenged")
    two.button("Notifications").click()
    expect(panel(two)).to_contain_text("Classic · 60 seconds a move · rated")

    two.button("Accept").dblclick()

    one.expect("turn", seat=1)
    two.expect("waiting", seat=1)
    assert one.match_id == two.match_id != elsewhere.match_id
    expect(third.friend(ann.account.username)).to_have_attribute("data-presence", "playing")
    third.button("Watch").click()
    third.expect("waiting", moves=0)
    one.fill(Message="Between us").button("Send").click()
    expect(two.page.get_by_role("log")).to_contain_text("Between us")
    one.fire(hit := two.cells("own", "ship")[0])
    expect(third.status).to_contain_text(f"{ann.account.username} fired at {hit}: a hit")
    assert third.page.evaluate("screens").count("waiting 0") == 1
    assert third.cells("own", "unknown") == list(third.board("own"))
    expect(third.page.locator("main")).not_to_contain_text("Between us")
    expect(third.button("Quit game")).to_have_count(0)
    check_page(third.page)
    check_page(one.page)
    third.page.get_by_title(f"Report {bo.account.username}").click()
    third.confirm("Send report")
    expect(third.page.get_by_text("Your report has gone")).to_be_visible()
    third.button("Notifications").click()
    expect(panel(third)).to_contain_text("Withdrawn")
    new_visitor().sign_in().tab(one.page.url).expect("missing")


def test_a_challenge_from_a_chat_shows_its_terms_and_each_places_their_own_way(friends):
    ann, bo, _cy = friends
    one, two = (each.tab().lobby().social() for each in (ann, bo))
    press(one.friend(bo.account.username), "Chat")
    press(two.friend(ann.account.username), "Chat")
    panel(one).get_by_text("Terms: Tetris fleet · no clock · unrated").click()
    panel(one).get_by_label("Clock").select_option("on")
    panel(one).get_by_label("Placement").select_option("manual")
    expect(panel(one)).to_contain_text("your placement: Place your own")
    check_page(one.page)

    one.button("Challenge").click()

    expect(panel(one)).to_contain_text(re.compile("You challenged them: Tetris.*Place your own"))
    expect(panel(two)).to_contain_text("their placement: Place your own")
    expect(panel(two).get_by_label("Your placement")).to_have_value("manual")
    check_page(two.page)
    panel(two).get_by_label("Your placement").select_option("random")
    two.button("Accept").click()
    one.expect("placing")
    two.expect("waiting")


def test_declining_removing_and_blocking(friends):
    ann, bo, cy = friends
    one, two, third = (each.tab().lobby().social() for each in friends)
    two.button("Challenge").click()
    expect(one.friend(bo.account.username)).to_contain_text("Challenges you: Tetris fleet")
    one.button("Notifications").click()
    one.button("Decline").press("Enter")
    expect(panel(one).get_by_role("heading", level=2)).to_be_focused()
    two.unread("Notifications", 1)
    expect(two.button("Challenge")).to_be_visible()

    one.social()
    for other, action, done in (
        (bo, "Block", "blocked"),
        (cy, "Remove friend", "no longer your friend"),
    ):
        name = other.account.username
        if action == "Remove friend":
            one.page.get_by_label(f"More for {name}").click()
        press(one.friend(name), action)
        expect(one.page.get_by_role("dialog")).to_contain_text(f"{action.split()[0]} {name}")
        one.page.keyboard.press("Escape")
        press(one.friend(name), action)
        one.confirm(action)
        expect(one.friend(name)).to_have_count(0)
        expect(panel(one).locator("[data-notice]")).to_have_text(f"{name} is {done}.")
        expect(panel(one).get_by_role("heading", level=2)).to_be_focused()

    for tab in (two, third):
        expect(tab.friend(ann.account.username)).to_have_count(0)
    ask(third, ann)
    two.fill(Find_a_player=ann.account.username).button("Add friend").click()
    expect(panel(two)).to_contain_text("Request sent")
    one.button("Unblock").click()
    expect(panel(one).locator("[data-notice]")).to_be_empty()
    expect(one.button("Unblock")).to_have_count(0)
    expect(panel(two)).to_contain_text("Request sent")
    one.unread("Notifications", 2)


def test_blocking_from_a_notification_and_removing_from_a_chat_ask_and_confirm(three, server):
    ann, bo, cy = three
    make_friends(server, ann.account, bo.account)
    ask(cy.tab().lobby().social(), ann)
    tab = ann.tab().lobby()
    done = panel(tab).locator("[data-notice]")

    tab.button("Notifications").click()
    tab.button("Block").click()
    tab.confirm("Block")
    expect(done).to_have_text(f"{cy.account.username} is blocked.")

    tab.social().button("Chat").click()
    expect(tab.page.get_by_role("log")).to_be_visible()
    tab.page.get_by_label(f"More for {bo.account.username}").click()
    tab.button("Remove friend").click()
    tab.confirm("Remove friend")
    expect(tab.page.get_by_label("Find a player")).to_be_visible()
    expect(done).to_have_text(f"{bo.account.username} is no longer your friend.")
    expect(tab.alert).to_have_count(0)


def test_a_refusal_takes_the_last_confirmation_away(friends, server):
    ann, bo, cy = friends
    tab = ann.tab().lobby().social()
    tab.page.get_by_label(f"More for {bo.account.username}").click()
    tab.button("Remove friend").click()
    tab.confirm("Remove friend")
    expect(tab.friend(bo.account.username)).to_have_count(0)
    expect(panel(tab)).to_contain_text("no longer your friend")
    server.sql("DELETE FROM friend WHERE account_id = ?", id_of(server, ann.account))

    press(tab.friend(cy.account.username), "Challenge")

    expect(tab.alert).to_contain_text("not on your list of friends")
    expect(panel(tab)).not_to_contain_text("no longer your friend")


def test_earlier_messages_keep_the_readers_place(friends, server):
    ann, bo, _cy = friends
    for number in range(75):
        server.sql(
            "INSERT INTO letter (sender_id, recipient_id, text, sent_at) VALUES (?, ?, ?, ?)",
            *(id_of(server, each.account) for each in (ann, bo)),
            f"Note {number}.",
            "2030-01-01 12:00:00",
        )
    tab = bo.tab().lobby().social()
    tab.button("Chat").click()

    for oldest, next_oldest in (45, 15), (15, 0):
        tab.button("Earlier messages").scroll_into_view_if_needed()
        note = tab.page.get_by_text(f"Note {oldest}.")
        before = note.bounding_box()["y"]
        tab.button("Earlier messages").click()
        expect(tab.page.get_by_text(f"Note {next_oldest}.")).to_be_attached()
        assert note.bounding_box()["y"] == pytest.approx(before, abs=1)


@pytest.mark.release
def test_the_keys_of_an_input_method_neither_close_the_panel_nor_send(friends):
    tab = friends[1].tab().lobby().social()
    tab.button("Chat").click()
    field = tab.page.get_by_label("Message", exact=True)
    expect(field).to_be_focused()
    keyboard = tab.page.context.new_cdp_session(tab.page)

    keyboard.send(
        "Input.imeSetComposition", {"text": "ふね", "selectionStart": 2, "selectionEnd": 2}
    )
    for key in "Escape", "Enter":
        keyboard.send(
            "Input.dispatchKeyEvent",
            {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229},
        )
    keyboard.send("Input.insertText", {"text": "船"})
    field.press("Enter")

    expect(tab.page.get_by_role("log").locator("p > bdi + bdi")).to_have_text(["船"])
    assert "open_panel" not in "".join(tab.sent).partition("open_chat")[2]


@pytest.mark.release
def test_long_names_that_start_alike_are_shown_whole(new_visitor, server):
    one, other = (new_visitor().sign_in("Wolfgang Amade") for _ in range(2))
    make_friends(server, one.account, other.account)
    tab = one.tab(f"{server.url}/player/{other.account.username}").social()
    expect(tab.friend(other.account.username)).to_be_visible()

    check_page(tab.page)


def test_a_refresh_does_not_flicker_and_a_closed_tab_goes_offline(friends):
    ann, bo, cy = friends
    staying, leaving, watching = bo.tab().lobby(), cy.tab().lobby(), ann.tab().lobby().social()
    rows = [watching.friend(each.account.username) for each in (bo, cy)]
    for row in rows:
        expect(row).to_have_attribute("data-presence", "online")
    watching.page.evaluate(
        """() => new MutationObserver(() => {
          window.mostOffline = Math.max(
            window.mostOffline ?? 0, document.querySelectorAll('[data-presence="offline"]').length);
        }).observe(document, { subtree: true, attributes: true, childList: true })"""
    )

    staying.page.reload()
    leaving.page.close()

    expect(rows[1]).to_have_attribute("data-presence", "offline", timeout=40_000)
    expect(rows[0]).to_have_attribute("data-presence", re.compile("online"))
    assert watching.page.evaluate("mostOffline") == 1
