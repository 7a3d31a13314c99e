"""A shot's result, the end screen and the hints."""

import pytest
from playwright.sync_api import expect

from tests.drivers.fleets import all_but_the_last_shot
from tests.drivers.screens import SCREENS

# Holds each animation at a fifth of its time, so that a test can look at it.
HOLD_ANIMATIONS = """addEventListener("animationstart", ({ target }) => {
  for (const each of target.getAnimations({ subtree: true })) {
    each.pause();
    each.currentTime = each.effect.getComputedTiming().duration / 5;
  }
})"""

LARGEST_TEXT = """() => [...document.querySelectorAll(".page *")]
  .filter(each => each.checkVisibility({ visibilityProperty: true }))
  .filter(each => [...each.childNodes].some(node => node.nodeType === 3 && node.data.trim()))
  .map(each => [parseFloat(getComputedStyle(each).fontSize), each.textContent])
  .sort((a, b) => b[0] - a[0])[0][1]"""

ANIMATIONS = "document.getAnimations().map(each => each.animationName).filter(Boolean)"


@pytest.mark.sampled
@pytest.mark.parametrize("size", [(1280, 720), (360, 553)], ids=str)
def test_the_result_is_the_largest_thing_and_takes_no_click(new_visitor, size):
    viewport = dict(zip(("width", "height"), size, strict=True))
    visitor = new_visitor(reduced_motion="no-preference", viewport=viewport)
    visitor.context.add_init_script(HOLD_ANIMATIONS)
    tab = visitor.game("A5", firing="streak", side_by_side=True).fire("B5").fire("C5")
    expect(tab.page.locator(".callout")).to_be_visible()
    assert tab.page.evaluate(LARGEST_TEXT) == "Hit!"

    tab.fire("D5")
    expect(tab.page.locator(".callout")).to_contain_text("the Line")
    assert tab.page.evaluate(LARGEST_TEXT) == "Sunk!"
    assert {"call-out", "shake", "sink"} <= set(tab.page.evaluate(ANIMATIONS))

    tab.fire("D2")  # under the words
    expect(tab.status).to_contain_text("D2: a miss")


def test_with_reduced_motion_nothing_moves_and_a_hand_over_still_leads_with_the_result(visitor):
    tab = visitor.game(*all_but_the_last_shot()[:-2]).play("E8")

    assert tab.page.evaluate(LARGEST_TEXT) == "Hit!"
    expect(tab.page.locator(".callout")).to_be_hidden()
    tab.play("H8", "F8").expect("over")
    assert tab.page.evaluate(ANIMATIONS) == []


def test_a_hand_over_shows_the_shooter_their_result_and_then_who_is_next_by_itself(visitor):
    visitor.context.add_init_script(HOLD_ANIMATIONS)
    tab = visitor.game().play("A5")
    heading, card = (
        tab.page.get_by_role("heading", name=each) for each in ("Over to", "look away")
    )

    expect(tab.page.locator(".last-shot")).to_have_text("Hit!")
    for words in (heading, card):
        expect(words).to_have_css("opacity", "0")

    tab.page.evaluate("document.getAnimations().forEach(each => each.play())")
    for words in (heading, card):
        expect(words).to_have_css("opacity", "1")
    tab.page.reload()
    expect(heading).to_have_css("opacity", "1")


def test_at_one_screen_the_next_step_comes_before_the_figures_and_nobody_is_graded(visitor):
    tab = visitor.in_phase("over")
    visitor.tab(f"{tab.page.url}/review").page.locator("[data-summary]").wait_for()

    assert (
        tab.button("Rematch").bounding_box()["y"]
        < tab.page.get_by_role("table").bounding_box()["y"]
    )
    rows = tab.page.get_by_role("rowheader")
    expect(rows).to_have_text(["Shots fired", "Ships sunk", "Accuracy", "Games won"])


def test_a_victory_leads_with_the_result_and_gains_skill_and_luck(new_visitor):
    visitor = new_visitor(reduced_motion="no-preference")
    visitor.context.add_init_script(HOLD_ANIMATIONS)
    tab = visitor.game(*all_but_the_last_shot(), level="admiral").fire("F8")

    expect(tab.page.get_by_text("Admiral needed 12 more hits.")).to_be_visible()
    assert "confetti" in tab.page.evaluate(ANIMATIONS)
    figures = [tab.stat(name, seat) for name in ("skill", "luck") for seat in (1, 2)]

    tab.page.reload()
    tab.expect("over")
    assert tab.page.evaluate(LARGEST_TEXT) == "Victory"
    assert tab.page.evaluate(ANIMATIONS) == []
    tab.button("Review game").click()
    tab.button("Skill and luck").click()
    assert [tab.stat(name, seat) for name in ("skill", "luck") for seat in (1, 2)] == figures


def test_a_loss_looks_like_one_and_an_aborted_game_has_no_figures(new_visitor):
    tab = SCREENS["resigned"](new_visitor)
    lost, won = (tab.page.locator(f'[data-stat="rating"][data-of="{seat}"]') for seat in (1, 2))

    assert tab.page.evaluate(LARGEST_TEXT) == "Defeat"
    expect(tab.page.locator(".series-score")).to_contain_text("Games won: You 0 – 1 Bo")
    expect(lost).not_to_have_css("color", won.evaluate("cell => getComputedStyle(cell).color"))

    tab = SCREENS["aborted"](new_visitor)
    expect(tab.page.get_by_role("table").or_(tab.button("Review game"))).to_have_count(0)


def test_hints_number_the_best_few_cells_and_any_under_the_pointer(new_visitor):
    tab = SCREENS["hints"](new_visitor)
    read = """all => all.map(each =>
        [Number(each.dataset.odds), getComputedStyle(each, "::after").display])"""
    tab.page.get_by_role("heading", level=1).hover()

    cells = tab.page.locator("[data-odds]").evaluate_all(read)

    odds = sorted(odds for odds, _ in cells)
    assert sorted(odds for odds, display in cells if display != "none") == odds[-5:]
    expect(tab.page.locator(".heat-key")).to_contain_text(f"{odds[0]}%{odds[-1]}%")
    tab.cell("H1").hover()
    assert tab.cell("H1").locator("[data-odds]").evaluate_all(read)[0][1] == "block"


def test_a_spectator_sees_the_water_round_a_wreck_on_both_grids(new_visitor):
    tab = SCREENS["spectating"](new_visitor)

    for board in ("own", "enemy"):
        water = tab.cell(tab.cells(board, "water")[0], board)
        expect(water).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
