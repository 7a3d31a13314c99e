"""Where there is little room: phones, and text that the player has made large."""

import pytest
from playwright.sync_api import expect

from tests.drivers.online import matched, opening_shots, quit_game
from tests.drivers.page_checks import CLIPPED, OUT_OF_REACH, SPILLING, each_window
from tests.drivers.screens import CLASSIC_SALVO, LARGEST, SALVOS, SCREENS, played_at_random

PHONE = {"width": 360, "height": 553}


def covered_in_any_window(page):
    return [(window, page.evaluate(OUT_OF_REACH)) for window in each_window(page)]


def test_a_notice_covers_no_control_and_the_enemys_ships_have_their_own_heading(new_visitor):
    visitor = new_visitor(viewport=PHONE)
    tab = visitor.game(*SALVOS, level="admiral", **CLASSIC_SALVO).aim("C5", "C6", "C7")
    tab.page.add_style_tag(content=".page .notice { --expire: none; pointer-events: auto; }")

    tab.cell("C8").click()

    expect(tab.alert).to_be_in_viewport(ratio=1)
    assert [each for each in covered_in_any_window(tab.page) if each[1]] == []
    heading, ships = (
        tab.page.locator(f".board-enemy {part}").bounding_box() for part in ("h2", ".roster")
    )
    assert heading["width"] > 50
    assert ships["x"] - 1 <= heading["x"] < ships["x"] + ships["width"]


def test_claim_win_covers_no_control(new_visitor):
    page = SCREENS["claiming"](new_visitor).page

    assert [each for each in covered_in_any_window(page) if each[1]] == []


def test_an_offer_of_a_rematch_is_in_view_and_leaves_the_other_buttons_free(new_visitor):
    one, two = matched(new_visitor(viewport=PHONE).sign_in("Ann"), new_visitor().sign_in("Bo"))
    opening_shots(one, two)
    one.button("Menu").click()
    quit_game(one)

    two.button("Rematch").click()

    expect(one.button("Accept")).to_be_in_viewport(ratio=1)
    one.button("Return to menu").click()
    one.expect("lobby")


def test_a_phone_on_its_side_says_how_many_to_aim_and_fits_a_long_salvos_hand_over(new_visitor):
    tab = played_at_random(new_visitor, 2, side_by_side=True, **LARGEST)
    tab.page.set_viewport_size({"width": 553, "height": 360})
    expect(tab.page.get_by_text("0 of 10 aimed")).to_be_in_viewport(ratio=1)

    page = SCREENS["longest hand-over"](new_visitor).page
    page.set_viewport_size({"width": 553, "height": 360})

    report, card = (page.locator(each).bounding_box() for each in (".message", ".hand-over"))
    assert report["y"] + report["height"] <= card["y"] + 1
    assert page.evaluate("document.documentElement.scrollHeight") == 360
    assert page.evaluate(SPILLING) == []


@pytest.mark.parametrize(
    "name",
    [
        *("first visit", "turn"),
        *(
            pytest.param(name, marks=pytest.mark.release)
            for name in ("changing rules", "hand-over", "placing", "online", "victory", "review")
        ),
    ],
)
def test_text_follows_the_browsers_font_size_and_nothing_is_cut_off(new_visitor, name):
    page = SCREENS[name](new_visitor).page
    size = "parseFloat(getComputedStyle(document.querySelector('main .button, .cell')).fontSize)"
    page.set_viewport_size({"width": 640, "height": 360})
    usual = page.evaluate(size)

    tools = page.context.new_cdp_session(page)
    tools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.set_viewport_size({"width": 1280, "height": 720})

    assert page.evaluate(size) == 2 * usual
    for width, height in ((1280, 720), (1920, 1080), (768, 1024), (390, 664)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(CLIPPED) + page.evaluate(SPILLING) == [], (width, height)
