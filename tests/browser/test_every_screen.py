"""Sweeps over every page and phase: window sizes, axe-core, forced colours and a translator."""

import io
from itertools import combinations

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from tests.drivers.online import matched
from tests.drivers.page_checks import (
    OUT_OF_REACH,
    check_page,
    each_window,
    lost_to_forced_colours,
    serious_violations,
)
from tests.drivers.screens import PLAYING, SCREENS
from tests.drivers.translator import check_names, translate

PHONE = {"viewport": {"width": 360, "height": 553}, "has_touch": True, "is_mobile": True}

GRIDS_SHARE = """() => [...document.querySelectorAll("[data-board]")]
    .reduce((area, grid) => area + grid.clientWidth * grid.clientHeight, 0)
    / innerWidth / innerHeight"""


# Plain ./test.sh sweeps these, beside the screens that other tests check on their way.
MAIN_SCREENS = "lobby", "placing", "turn", "winner"


@pytest.mark.parametrize(
    "name",
    [
        name if name in MAIN_SCREENS else pytest.param(name, marks=pytest.mark.release)
        for name in SCREENS
    ],
)
def test_it_fits_every_window_and_suits_axe_forced_colours_and_a_translator(new_visitor, name):
    page = (tab := SCREENS[name](new_visitor)).page

    check_page(page)
    for window in each_window(page) if name in PLAYING else ():
        assert page.evaluate(OUT_OF_REACH) == [], window
        if window == (768, 1024) and name != "first hand-over":
            assert page.evaluate(GRIDS_SHARE) > 0.37

    page.set_viewport_size(PHONE["viewport"])
    assert serious_violations(page) == []
    assert lost_to_forced_colours(page) == []
    translate(page)
    check_names(tab)


def looks(tab, board, states):
    """The middle of one cell in each state, in shades of grey."""
    for state in states:
        cell = tab.page.locator(
            f'[data-board="{board}"] [data-state="{state}"]:not(.is-last)'
        ).first
        picture = Image.open(io.BytesIO(cell.screenshot())).convert("L").resize((40, 40))
        yield state, picture.crop((4, 4, 36, 36))


@pytest.mark.sampled
@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    ("name", "board", "states"),
    [
        ("turn", "own", ("water", "ship", "miss", "hit", "sunk")),
        ("salvo", "enemy", ("unknown", "aimed", "water", "miss", "sunk")),
        ("discs", "shared", ("empty", "1", "2")),
    ],
)
def test_with_forced_colours_every_state_can_be_told_apart(
    new_visitor, scheme, name, board, states
):
    tab = SCREENS[name](lambda: new_visitor(forced_colors="active", color_scheme=scheme))
    tab.page.get_by_role("heading", level=1).hover()

    for (one, first), (other, second) in combinations(looks(tab, board, states), 2):
        differing = sum(ImageChops.difference(first, second).histogram()[64:])
        assert differing > 0.05 * 32 * 32, (one, other)


def test_a_phone_starts_a_game_without_scrolling_and_has_a_map_a_menu_and_words_for_touch(
    new_visitor,
):
    tab = new_visitor(**PHONE).tab().lobby()
    expect(tab.button("Start game")).to_be_in_viewport(ratio=1)

    tab.start("?opponent=computer&placement=manual")
    expect(tab.page.get_by_text("Tap the grid")).to_be_visible()
    expect(tab.page.get_by_text("Click the grid")).to_be_hidden()
    tab.button("Place randomly").tap()
    tab.button("Ready").tap()
    tab.expect("turn")
    own, enemy = (tab.page.locator(f'[data-board="{b}"]').bounding_box() for b in ("own", "enemy"))
    assert 2 * own["width"] < enemy["width"]

    tab.button("Menu").tap()
    tab.button("Quit game").tap()
    tab.confirm("Quit game")
    tab.expect("over")


def test_on_a_phone_chat_has_a_badge_and_a_preview_and_an_absence_has_a_sign(new_visitor):
    phone, desk = matched(new_visitor(**PHONE).sign_in("Ann"), new_visitor().sign_in("Bo"))

    expect(phone.page.locator('[data-connected="true"]')).to_have_count(2)

    for words in ("Hello", "Good luck, I am going to sink all your ships!"):
        desk.fill(Message=words).page.keyboard.press("Enter")
        expect(phone.page.locator(".chat-preview", has_text=words)).to_be_in_viewport(ratio=1)
    assert phone.page.evaluate(OUT_OF_REACH) == []
    phone.page.reload()
    phone.unread("Chat", 2)
    phone.button("Chat").tap()
    expect(phone.page.get_by_role("log")).to_be_in_viewport(ratio=1)
    phone.unread("Chat", 0)
    assert serious_violations(phone.page) == []
    phone.button("Back to the game").tap()
    desk.page.close()

    expect(phone.page.get_by_text("Opponent away")).to_be_in_viewport(ratio=1)
    phone.fire("A1")
