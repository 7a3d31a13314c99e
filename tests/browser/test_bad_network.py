"""Through a real proxy: whatever a player does happens once, or the page says that it did not."""

import re
from contextlib import ExitStack
from random import Random

import pytest
from playwright.sync_api import expect

from tests.drivers.accounts import id_of, make_friends, register
from tests.drivers.fleets import NORTH, SOUTH, all_but_the_last_shot, match_between, rig_match
from tests.drivers.proxy import DOWN, UP, Proxy
from tests.drivers.stopped_clock import stop_page_clock
from tests.drivers.visitor import NETWORK_ERRORS


@pytest.fixture
def behind_proxy(new_visitor, server):
    """Opens a browser that has a network of its own."""
    with ExitStack() as proxies:

        def open_browser():
            proxy = proxies.enter_context(Proxy(server))
            visitor = new_visitor(at=proxy.site)
            visitor.expected_error, visitor.network = NETWORK_ERRORS, proxy
            return visitor

        yield open_browser


def online_game(server, one, other, **options):
    """A tab for each of two visitors, who are signed in. The first is to fire."""
    first, second = (id_of(server, each.sign_in().account) for each in (one, other))
    path = rig_match(server, match_between(NORTH, SOUTH, first, opponent_id=second, **options))
    tabs = [each.tab(each.server.url + path) for each in (one, other)]
    expect(tabs[0].page.locator('[data-connected="true"]')).to_have_count(2)
    return tabs


def pending(tab):
    return tab.page.locator("[data-pending]")


def say(tab, text):
    tab.fill(Message=text).page.keyboard.press("Enter")


def lose_the_answer(visitor, tab, act, happened):
    """The server does it, and the connection is cut before the page hears of it."""
    visitor.network.stall(DOWN)
    act()
    while not happened():
        tab.page.wait_for_timeout(20)
    visitor.network.cut()


@pytest.mark.release
@pytest.mark.parametrize("seed", [1])
def test_a_whole_game_with_chat_on_two_bad_networks(behind_proxy, server, seed):
    rng, visitors = Random(seed), [behind_proxy(), behind_proxy()]
    tabs, shots = online_game(server, *visitors), [*all_but_the_last_shot(), "F8"]
    # The page takes five seconds to notice a silent drop, so there are few of those.
    faults = [(UP,), (DOWN,), (UP, DOWN)] + ["cut", "lose the request", "lose the answer"] * 7
    faults += ["delay"] * (len(shots) - len(faults))
    rng.shuffle(faults)
    said, reported = [], []

    for move, (cell, fault) in enumerate(zip(shots, faults, strict=True)):
        network, tab = visitors[move % 2].network, tabs[move % 2]
        tab.expect("turn", moves=move)
        network.delay = rng.uniform(0.05, 0.2) if fault == "delay" else 0
        directions = {"lose the request": (UP,), "lose the answer": (DOWN,)}.get(fault, fault)
        if isinstance(directions, tuple):
            network.stall(*directions)
        deeds = [lambda: tab.cell(cell).click(), lambda: say(tab, f"Move {move}")]  # noqa: B023
        for deed in rng.sample(deeds, 2):
            deed()
        said.append(f"Move {move}")
        if fault != "delay" and isinstance(fault, str):
            tab.page.wait_for_timeout(rng.uniform(0, 60))
            network.cut()
        expect(pending(tab)).to_have_count(0)
        network.resume()  # what the old socket held arrives now, after its second copy
        if unsent := tab.page.get_by_label("Message", exact=True).input_value():
            reported.append(unsent)  # five in ten seconds is the limit

    for tab in tabs:
        tab.expect("over", moves=len(shots))
    moves = server.sql("SELECT notation FROM move WHERE match_id = ? ORDER BY number", tab.match_id)
    assert [cell for (cell,) in moves] == shots
    sent = [text for text in said if text not in reported]
    assert len(sent) > 15
    for tab in tabs:
        expect(tab.page.get_by_role("log").locator("bdi:nth-child(2)")).to_have_text(sent)


def test_offline_in_an_online_game_the_page_says_what_it_knows(behind_proxy, new_visitor, server):
    ann = behind_proxy()
    ann.context.add_init_script("window.atRealFrame = requestAnimationFrame.bind(window)")
    ann.context.clock.install()
    tab, other = online_game(server, ann, new_visitor(), turn_limit=60)
    tab.button("Quit game").click()
    tab.confirm("Cancel")

    stop_page_clock(tab.page)
    ann.network.go_offline()
    is_pending_in_the_next_frame = tab.cell("A1").evaluate("""cell => new Promise(done => {
        cell.click();
        atRealFrame(() => done(cell.hasAttribute("data-pending")));
    })""")
    assert is_pending_in_the_next_frame
    say(tab, "Are you there?")
    expect(tab.page.get_by_role("log").locator("[data-pending]")).to_contain_text("Are you there?")
    tab.page.clock.run_for(4_000)
    expect(tab.alert).to_contain_text("No answer from the server")
    tab.page.clock.resume()
    expect(tab.alert).to_contain_text("the clock is still running")
    expect(tab.page.locator('[data-player="2"]')).to_contain_text("Unknown")
    timer = tab.page.get_by_role("timer")
    expect(timer).not_to_have_text(timer.inner_text())

    ann.network.cut()

    expect(other.page.get_by_role("log")).to_contain_text("Are you there?")
    tab.expect("waiting", moves=1)
    expect(tab.alert).to_be_hidden()
    expect(pending(tab)).to_have_count(0)

    tab.button("Quit game").click()
    other.button("Quit game").click()
    other.confirm("Quit game")
    tab.expect("over")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)


def test_an_action_that_comes_too_late_is_reported_by_name(behind_proxy, new_visitor, server):
    ann = behind_proxy()
    tab, other = online_game(server, ann, new_visitor())
    ann.network.go_offline()
    tab.cell("A1").click()
    say(tab, "x" * 141)
    tab.fill(Message="The next one")
    other.button("Quit game").click()
    other.confirm("Quit game")
    other.expect("over")

    ann.network.cut()

    expect(tab.alert).to_have_text(re.compile("A1 and “x+…” did not go.*is over.*140 characters"))
    expect(tab.page.get_by_role("log")).to_contain_text(f"{'x' * 141} Not sent")
    expect(tab.page.get_by_label("Message", exact=True)).to_have_value("The next one")


def test_a_refresh_reports_what_was_waiting(behind_proxy, new_visitor, server):
    ann = behind_proxy()
    tab, _ = online_game(server, ann, new_visitor())
    ann.network.stall(UP)
    say(tab, "Hello")
    ann.network.stall()

    with tab.page.expect_navigation():
        tab.page.evaluate("addEventListener('beforeunload', () => {}); location.reload()")
        ann.network.cut()

    expect(tab.alert).to_contain_text("“Hello” did not go through")
    expect(tab.page.get_by_label("Message", exact=True)).to_have_value("Hello")
    assert server.sql("SELECT text FROM message WHERE match_id = ?", tab.match_id) == []


def test_a_dialog_stays_open_until_the_server_has_answered(behind_proxy, server):
    visitor = behind_proxy()
    tab = visitor.game("A1")
    match_id, dialog = tab.match_id, tab.page.get_by_role("dialog")
    visitor.network.go_offline()
    tab.button("Reset").click()
    tab.confirm("Reset game")
    expect(dialog).to_contain_text("Not done yet")
    tab.confirm("Cancel")

    tab.button("Save game").click()
    tab.fill(Game_name="Sunday").confirm("Save game")
    expect(dialog).to_contain_text("Not done yet")
    visitor.network.cut()

    tab.expect("lobby")
    assert server.sql("SELECT name FROM match WHERE id = ?", match_id) == [("Sunday",)]
    expect(tab.alert).to_be_hidden()


def test_an_action_whose_answer_is_lost_still_leads_to_its_page(behind_proxy, server):
    visitor = behind_proxy()
    tab = visitor.tab().lobby()
    tab.button("Change rules").click()
    tab.fill(Game_name="Only once")

    def games():
        return server.sql("SELECT id FROM match WHERE name = 'Only once'")

    lose_the_answer(visitor, tab, tab.button("Start game").click, games)
    tab.expect("handover")
    assert games() == [(tab.match_id,)]

    tab.button("Reset").click()
    lose_the_answer(visitor, tab, lambda: tab.confirm("Reset game"), lambda: not games())
    tab.expect("lobby")
    expect(tab.alert).to_be_hidden()


def test_show_my_boards_is_never_sent_again(behind_proxy):
    visitor = behind_proxy()
    tab = visitor.game()
    visitor.network.stall()
    tab.button("Show my boards").click()
    expect(tab.button("Show my boards")).to_have_attribute("data-pending", "")

    visitor.network.cut()

    expect(tab.alert).to_contain_text("“Show my boards” did not go through")
    assert tab.page.evaluate("screens") == ["handover 0"]
    tab.show_boards().expect("turn")


def test_a_link_after_a_silent_drop_says_that_it_is_late_and_loads_its_page_afresh(behind_proxy):
    visitor = behind_proxy()
    tab = visitor.tab().lobby()
    tab.page.wait_for_load_state("networkidle")
    visitor.network.stall()

    tab.button("Enter a code").click()

    expect(tab.alert).to_be_visible()
    expect(tab.page.get_by_label("Code")).to_be_visible(timeout=40_000)


def test_a_reconnect_keeps_what_is_typed_and_what_is_open(behind_proxy, server):
    visitor = behind_proxy().sign_in()
    make_friends(server, visitor.account, friend := register(server, "Bo"))
    tab = visitor.tab().lobby()
    tab.button("Change rules").click()
    tab.fill(Player_1="Zoë").social()
    tab.friend(friend.username).get_by_role("button", name="Chat").click()
    tab.fill(Message="Half a thou")

    visitor.network.cut()
    tab.page.keyboard.type("ght\n")

    expect(tab.page.get_by_role("log").locator("p:has(time)")).to_contain_text("Half a thought")
    expect(tab.page.get_by_label("Player 1")).to_have_value("Zoë")
    expect(tab.page.get_by_label("Message", exact=True)).to_be_focused()
    assert tab.page.evaluate("screens") == ["lobby 0"]


@pytest.mark.release
def test_leaving_the_queue_in_a_silent_drop_does_not_join_it_again(behind_proxy, new_visitor):
    ann = behind_proxy().sign_in()
    tab = ann.tab().queue("?game=connect-four")
    ann.network.go_offline()
    tab.button("Return to menu").click()
    expect(tab.button("Return to menu")).to_have_attribute("data-pending", "")
    expect(tab.alert).to_contain_text("connection is down")

    ann.network.stall()  # new connections work, and the old socket stays open on the server

    tab.expect("lobby")
    new_visitor().sign_in("Bo").tab().queue("?game=connect-four").expect("queue")


def test_a_link_followed_in_a_silent_drop_leads_to_a_reconnect(behind_proxy):
    visitor = behind_proxy()
    visitor.context.clock.install()
    tab = visitor.tab().start()
    stop_page_clock(tab.page)
    visitor.network.stall()

    with tab.page.expect_websocket():
        tab.button("Battleship").click()
        tab.page.clock.run_for(9_000)  # the socket's own check needs at least 10 s

    tab.page.clock.resume()
    tab.expect("lobby")


def test_ships_and_a_salvo_are_the_ones_clicked_however_late_the_answers(behind_proxy, server):
    visitor = behind_proxy()
    tab = visitor.tab().start("?opponent=computer&rules=classic&placement=manual&firing=salvo")
    visitor.network.stall()
    for row in range(1, 6):
        tab.cell(f"A{row}", "own").click()
    expect(tab.page.locator(".preview [data-pending]")).to_have_count(5)
    visitor.network.cut()
    tab.button("Ready").click()

    tab.aim("A1", "B2", "C3")
    visitor.network.stall()
    tab.cell("C3").click()
    tab.cell("J10").click()
    expect(tab.button("Fire")).to_be_disabled()
    visitor.network.resume()
    tab.button("Fire").click()

    tab.expect("turn", moves=2)
    first = "SELECT notation FROM move WHERE match_id = ? AND number = 1"
    assert server.sql(first, tab.match_id) == [("A1 B2 J10",)]


def test_no_fleet_comes_back_by_itself_after_time_offline(behind_proxy, server):
    visitor = behind_proxy()
    tab = visitor.tab().start()
    shown = "SELECT 1 FROM match WHERE id = ? AND boards_shown", tab.match_id

    lose_the_answer(visitor, tab, tab.button("Show my boards").click, lambda: server.sql(*shown))
    expect(pending(tab)).to_have_count(0)
    assert tab.page.evaluate("screens") == ["lobby 0", "handover 0"]

    tab.show_boards()
    visitor.network.stall()
    tab.page.go_back()
    expect(tab.screen).to_have_count(0)
    tab.page.go_forward()
    visitor.network.cut()
    tab.expect("handover")


def test_a_link_waits_while_the_server_is_down(behind_proxy):
    visitor = behind_proxy()
    tab = visitor.game()
    visitor.network.refuse()
    expect(tab.alert).to_contain_text("connection is down")

    tab.button("Battleship").click()
    expect(pending(tab)).to_have_count(1)
    visitor.network.cut()

    tab.expect("lobby")


@pytest.mark.release
def test_an_answer_to_a_button_that_has_gone_holds_nothing_up(behind_proxy, server):
    visitor = behind_proxy()
    tab = visitor.in_phase("over")
    private = "SELECT 1 FROM match WHERE id = ? AND NOT shared", tab.match_id
    for name in ("Review game", "Share", "Start sharing"):
        tab.button(name).click()
    expect(tab.button("Stop sharing")).to_be_visible()

    lose_the_answer(visitor, tab, tab.button("Stop sharing").click, lambda: server.sql(*private))
    tab.button("Start sharing").click()

    expect(tab.page.get_by_label("Review link")).to_be_visible()


@pytest.mark.release
def test_a_challenger_who_was_offline_is_taken_to_the_game(behind_proxy, new_visitor, server):
    ann, bo = behind_proxy().sign_in(), new_visitor().sign_in("Bo")
    make_friends(server, ann.account, bo.account)
    tab, other = (each.tab().lobby().social() for each in (ann, bo))
    tab.page.get_by_role("combobox", name="Clock").select_option("on")
    tab.button("Challenge").click()
    expect(tab.button("Withdraw")).to_be_visible()
    ann.network.refuse()

    other.button("Accept").click()
    other.expect("waiting")
    ann.network.cut()

    tab.expect("turn")
