import re

import pytest
from playwright.sync_api import expect

from tests.drivers.server import wait_until
from tests.drivers.sounds import RECORD_SOUNDS, heard
from tests.drivers.stopped_clock import StoppedClockServer
from tests.drivers.visitor import EVERY_OPTION, NETWORK_ERRORS


def test_the_url_preselects_the_choices_and_follows_them(visitor):
    page = visitor.tab().lobby("?rules=classic&firing=nonsense&opponent=COMPUTER").page

    def chosen():
        return page.locator("input:checked").evaluate_all("all => all.map(each => each.value)")

    assert chosen()[1:] == [
        "computer",
        "handover",
        "officer",
        "classic",
        "random",
        "single",
        "yes",
        "unnamed",
        "0",
        "off",
    ]
    page.get_by_role("button", name="Change rules").click()
    page.get_by_label("Salvo").check()
    page.get_by_label("Tetris fleet").check()
    expect(page.get_by_text("3 shots a turn")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Salvo")).to_be_checked()
    assert chosen()[1:] == [
        "computer",
        "handover",
        "officer",
        "tetris",
        "random",
        "salvo",
        "yes",
        "unnamed",
        "0",
        "off",
    ]


def test_reset_forgets_the_choices(visitor):
    tab = visitor.tab().start(f"?{EVERY_OPTION}")

    tab.button("Reset").click()
    tab.confirm("Reset game")

    expect(tab.page.get_by_label("Same screen")).to_be_checked()


def test_a_game_is_named_saved_resumed_and_deleted(visitor):
    tab = visitor.tab().lobby()
    tab.button("Change rules").click()
    for label, text in {"Player 1": " Zoë ", "Player 2": "<b>Bo</b>", "Game name": "First"}.items():
        tab.page.get_by_label(label).fill(text)
    tab.page.keyboard.press("Enter")
    tab.play("A1").show_boards()
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("<b>Bo</b>, take your shot")

    tab.button("Save game").click()
    expect(tab.page.get_by_role("dialog")).to_contain_text("saved already")
    expect(tab.page.get_by_label("Game name")).to_have_value("First")
    tab.page.get_by_label("Game name").fill("Rainy day")
    tab.confirm("Save game")

    entry = tab.page.get_by_role("listitem").filter(has_text="Rainy day")
    expect(entry).to_contain_text("Tetris fleet · two players")
    expect(entry).to_contain_text("Round 1 · <b>Bo</b> next · just now")
    tab.button("Resume").click()
    tab.expect("handover", seat=2, moves=1)
    expect(tab.status).to_contain_text("Zoë fired at A1")

    tab.lobby().button("Delete").click()
    tab.confirm("Delete game")
    expect(tab.button("Resume")).to_have_count(0)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("query", "asked"),
    [
        ("", "Player 1 gives up, and Player 2 wins"),
        ("?placement=manual", "Player 1 gives up, and Player 2 wins"),
        ("?opponent=computer", "You give up, and Officer wins"),
    ],
)
def test_quit_asks_and_then_concedes(visitor, query, asked):
    tab = visitor.tab().start(query)

    tab.button("Quit game").click()
    expect(tab.page.get_by_role("dialog")).to_contain_text(asked)
    tab.confirm("Quit game")

    expect(tab.page.locator('[data-winner="2"]')).to_be_visible()
    expect(tab.status).to_contain_text("gave up")
    assert [tab.stat("wins", seat) for seat in (1, 2)] == ["0", "1"]


@pytest.fixture(scope="module")
def stopped(tmp_path_factory):
    with StoppedClockServer(tmp_path_factory.mktemp("server")) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def timed_visitor(new_visitor, stopped):
    """On a server whose clock stands, and with pages whose clocks a test can move."""
    visitor = new_visitor(at=stopped)
    visitor.context.clock.install()
    return visitor


def test_the_clock_pauses_at_a_hand_over_and_fires_when_it_runs_out(timed_visitor, stopped):
    tab = timed_visitor.game(turn_limit=4)
    left, played = (tab.page.locator(f'[data-clock="{name}"]') for name in ("left", "played"))
    stopped.advance(5)
    tab.page.clock.fast_forward(5_000)
    expect(played).not_to_have_text(re.compile("0:0[0-4]"))
    expect(left).to_have_text("0:04")

    tab.show_boards().button("Quit game").click()
    expect(tab.page.get_by_role("dialog")).to_be_visible()
    tab.expect("turn", seat=1, moves=0)
    stopped.advance(4)

    tab.expect("handover", seat=2, moves=1)
    expect(tab.page.get_by_role("dialog"), "the dialog was meant for Player 1").to_be_hidden()
    expect(tab.status).to_contain_text("time ran out, so the clock")


def seconds_saved(server, match_id, more_than):
    """The turn's time in the database, once a tab that leaves has raised it above `more_than`."""

    def saved():
        return server.sql("SELECT turn_seconds FROM match WHERE id = ?", match_id)[0][0]

    wait_until(lambda: saved() > more_than, "the time to be saved")
    return saved()


def set_hidden(tab, hidden):
    """A headless browser has no background tabs, so the page is told that it is in one."""
    tab.page.evaluate(
        """value => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )
    wait_until(lambda: tab.page.evaluate("!sessionStorage.outbox"), "the server's answer")


def test_closing_the_tab_saves_the_time_and_stops_the_clock(timed_visitor, stopped):
    tab = timed_visitor.game(turn_limit=60, level="recruit")
    url, match_id = tab.page.url, tab.match_id
    stopped.advance(3)
    tab.page.clock.fast_forward(3_000)
    expect(tab.page.get_by_role("timer")).to_have_text(re.compile(r"0:[0-4]\d|0:5[0-7]"))

    tab.page.close()

    assert seconds_saved(stopped, match_id, more_than=0) == 3
    stopped.advance(100)
    tab = timed_visitor.tab(url)
    tab.expect("turn", moves=0)
    stopped.advance(2)
    tab.page.close()
    assert seconds_saved(stopped, match_id, more_than=3) == 5


def test_a_tab_that_goes_to_the_background_stops_the_clock(timed_visitor, stopped):
    tab = timed_visitor.game(turn_limit=60, level="recruit")
    stopped.advance(3)
    tab.page.clock.fast_forward(3_000)
    expect(tab.page.get_by_role("timer")).to_have_text(re.compile(r"0:[0-4]\d|0:5[0-7]"))

    set_hidden(tab, True)

    assert seconds_saved(stopped, tab.match_id, more_than=0) == 3
    stopped.advance(100)
    set_hidden(tab, False)
    stopped.advance(2)
    set_hidden(tab, True)
    assert seconds_saved(stopped, tab.match_id, more_than=3) == 5


@pytest.mark.release
def test_a_clock_that_stands_gives_no_alarm_and_then_shows_the_servers_time(timed_visitor, stopped):
    timed_visitor.expected_error = NETWORK_ERRORS
    timed_visitor.context.add_init_script(RECORD_SOUNDS)
    tab = timed_visitor.game(turn_limit=60, level="recruit")
    left, most_of_a_turn = tab.page.get_by_role("timer"), re.compile(r"1:00|0:[3-5]\d")
    tab.page.get_by_role("heading", level=1).click()

    stopped.kill()
    expect(tab.alert).to_contain_text("connection is down")
    tab.page.clock.fast_forward(55_000)
    stopped.start()
    expect(tab.alert).to_be_hidden()
    expect(left).to_have_text(most_of_a_turn)

    stopped.advance(1)
    set_hidden(tab, True)
    seconds_saved(stopped, tab.match_id, more_than=0)
    tab.page.clock.fast_forward(55_000)
    set_hidden(tab, False)

    expect(left).to_have_text(most_of_a_turn)
    assert heard(tab.page) == []


def test_an_old_end_screen_tells_the_truth_about_a_series_that_went_on(visitor):
    tab = visitor.in_phase("over")
    first = tab.page.url
    for _ in range(2):
        tab.button("Rematch").click()
        tab.expect("handover")
        latest = tab.page.url
        tab.button("Quit game").click()
        tab.confirm("Quit game")
        tab.expect("over")

    tab.page.goto(first)
    tab.button("Reset").click()
    expect(tab.page.get_by_role("dialog")).to_contain_text("other games of its series are kept")
    tab.confirm("Cancel")
    tab.button("Rematch").click()

    expect(tab.page).to_have_url(latest)
