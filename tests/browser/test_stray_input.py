"""Clicks and keys that must not fire twice, skip a hand-over or cost a turn."""

import pytest
from playwright.sync_api import expect


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def reloaded(tab):
    """The server answers in order, so after a refresh every earlier click has had its effect."""
    tab.page.reload()
    return tab


def test_a_double_click_fires_once(visitor):
    tab = visitor.game().show_boards()

    tab.cell("A1").dblclick()

    tab.expect("handover", seat=2, moves=1)
    expect(tab.alert).to_be_hidden()
    reloaded(tab).expect("handover", seat=2, moves=1)


def test_two_shots_sent_before_the_first_answer_fire_once(visitor):
    tab = visitor.game().show_boards()

    tab.page.locator('[data-board="enemy"] [data-cell^="A"]').evaluate_all(
        "cells => cells.forEach(cell => cell.click())"
    )

    expect(tab.alert).to_contain_text("moved on")
    tab.expect("handover", seat=2, moves=1)
    assert tab.cells("enemy", "miss") == ["A1"]


@pytest.mark.sampled
@pytest.mark.parametrize("width", [390, 1280])
def test_the_second_click_of_a_slow_double_click_does_nothing_on_the_next_screen(
    new_visitor, width
):
    tab = new_visitor(viewport={"width": width, "height": 844}).game().show_boards().fire("A1")

    tab.page.mouse.move(*middle(tab.button("Show my boards")))
    tab.page.mouse.down(click_count=2)
    tab.page.mouse.up(click_count=2)

    reloaded(tab).expect("handover", seat=2, moves=1)


def test_a_double_click_on_start_makes_one_game(visitor):
    tab = visitor.tab().lobby()

    tab.button("Start game").evaluate("button => { button.click(); button.click() }")

    tab.expect("handover")
    expect(tab.lobby().button("Resume")).to_have_count(1)


@pytest.mark.sampled
@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_held_key_fires_once_and_stops_at_the_hand_over(visitor, key):
    tab = visitor.game().show_boards()
    tab.cell("A1").focus()

    for _ in range(30):
        tab.page.keyboard.down(key)
    tab.page.keyboard.up(key)

    tab.expect("handover", seat=2, moves=1)
    assert tab.shots_sent == ["A1"]
    reloaded(tab).expect("handover", seat=2, moves=1)


def test_a_key_held_on_a_hit_in_a_streak_is_one_shot(visitor):
    tab = visitor.game(firing="streak").show_boards()
    tab.cell("A5").focus()

    for _ in range(10):
        tab.page.keyboard.down("Enter")

    tab.expect("turn", seat=1, moves=1)
    assert tab.shots_sent == ["A5"]


def test_a_double_click_that_closes_a_dialog_does_not_fire_at_the_cell_behind(visitor):
    tab = visitor.game().show_boards()
    tab.button("How to play").click()
    spot = middle(tab.button("Close"))

    tab.page.mouse.dblclick(*spot)

    assert tab.page.evaluate("at => document.elementFromPoint(...at).dataset.cell", spot)
    reloaded(tab).expect("turn", seat=1, moves=0)
    assert tab.shots_sent == []


@pytest.mark.parametrize(
    ("cell", "board", "told"), [("A1", "enemy", "already fired at A1"), ("B2", "own", "own fleet")]
)
def test_a_click_in_the_wrong_place_is_explained_and_costs_nothing(visitor, cell, board, told):
    tab = visitor.game("A1", "A1").show_boards()

    tab.cell(cell, board).click()

    expect(tab.alert).to_contain_text(told)
    tab.expect("turn", seat=1, moves=2)
    tab.fire("B2").expect("handover", seat=2, moves=3)
    expect(tab.alert).to_be_hidden()


def test_the_grid_on_a_hand_over_fires_nothing(visitor):
    tab = visitor.game("A1")

    tab.cell("B2").click()

    tab.show_boards().expect("turn", seat=2, moves=1)
