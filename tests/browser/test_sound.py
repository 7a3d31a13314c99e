import pytest
from playwright.sync_api import expect

from tests.drivers.discs import DRAW, rig_discs
from tests.drivers.fleets import all_but_the_last_shot
from tests.drivers.online import quit_game
from tests.drivers.sounds import RECORD_SOUNDS, heard


@pytest.fixture
def new_listener(new_visitor):
    def listening(**options):
        (visitor := new_visitor(**options)).context.add_init_script(RECORD_SOUNDS)
        return visitor

    return listening


def test_each_result_has_its_sound_and_a_refresh_replays_nothing(new_listener):
    tab = new_listener(reduced_motion="no-preference").game(
        "A5", "A8", "B5", "B8", side_by_side=True
    )

    for cell, sound in ("C5", "hit"), ("C8", "miss"), ("D5", "sunk"):
        tab.fire(cell)
        assert heard(tab.page, 1) == [sound]
    assert len(tab.page.evaluate("vibrations")) == 2

    tab.page.reload()
    tab.expect("turn", moves=7)
    tab.button("Side by side").click()
    tab.show_boards()
    assert heard(tab.page) == []
    assert tab.page.locator(".callout").count() == 0


def test_muting_is_remembered_and_then_nothing_is_started(new_listener):
    visitor = new_listener(reduced_motion="no-preference")
    tab, other = visitor.game(*all_but_the_last_shot()), visitor.tab().lobby()
    expect(tab.button("Sound")).to_have_attribute("aria-pressed", "true")

    tab.button("Sound").click()
    expect(other.button("Sound")).to_have_attribute("aria-pressed", "false")
    tab.page.reload()
    tab.play("F8").expect("over")

    expect(tab.button("Sound")).to_have_attribute("aria-pressed", "false")
    assert heard(tab.page) == tab.page.evaluate("vibrations") == []


def test_online_a_call_a_turn_a_message_and_the_end_are_heard(new_listener):
    """Not through the queue, where a call depends on whose page is the first to reach the game."""
    one = new_listener().sign_in("Ann").tab()
    link = one.invite("?game=connect-four")
    expect(one.lobby().button("See the link")).to_be_visible()
    one.page.get_by_role("heading", level=1).click()

    (two := new_listener().sign_in("Bo").tab(link)).button("Accept").click()
    assert heard(one.page, 1) == ["call"]
    one.button("Join").click()

    assert heard(one.page, 1) == heard(two.page, 1) == ["turn"]
    one.drop("A")
    assert heard(one.page, 1) == ["disc"]
    assert sorted(heard(two.page, 2)) == ["disc", "turn"]
    two.drop("B").fill(Message="Hello").page.keyboard.press("Enter")
    assert sorted(heard(one.page, 3)) == ["disc", "message", "turn"]
    quit_game(one)

    assert heard(one.page, 1) == ["defeat"]
    assert heard(two.page, 2) == ["disc", "victory"]


def test_ten_seconds_left_is_heard_once_and_so_is_a_draw(new_listener, server):
    visitor = new_listener()
    tab = visitor.tab()
    tab.page.clock.install()
    tab.page.goto(server.url + rig_discs(server, visitor.guest_key, DRAW[:-1], turn_limit=60))
    tab.page.get_by_role("heading", level=1).click()

    tab.page.clock.fast_forward(51_000)
    assert heard(tab.page, 1) == ["hurry"]
    tab.page.clock.run_for(3_000)
    tab.drop(DRAW[-1])

    assert sorted(heard(tab.page, 2)) == ["disc", "draw"]
