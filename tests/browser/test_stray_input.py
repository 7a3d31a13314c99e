"""Clicks and keys that must not fire twice, skip a hand-over or cost a turn."""

import pytest
from playwright.sync_api import expect


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def settled(table):
    """The server answers in order, so after a refresh every earlier click has had its effect."""
    table.page.reload()
    return table


def test_a_double_click_fires_once(visitor):
    table = visitor.game().show_boards()

    table.cell("A1").dblclick()

    table.expect("handover", seat=2, moves=1)
    expect(table.alert).to_be_hidden()
    settled(table).expect("handover", seat=2, moves=1)


def test_two_shots_sent_before_the_first_answer_fire_once(visitor):
    table = visitor.game().show_boards()

    table.page.locator('[data-board="enemy"] [data-cell^="A"]').evaluate_all(
        "cells => cells.forEach(cell => cell.click())"
    )

    expect(table.alert).to_contain_text("moved on")
    table.expect("handover", seat=2, moves=1)
    assert table.cells("enemy", "miss") == ["A1"]


@pytest.mark.parametrize("width", [390, 1280])
def test_the_tail_of_a_slow_double_click_does_nothing_on_the_next_screen(new_visitor, width):
    table = new_visitor(viewport={"width": width, "height": 844}).game().show_boards().fire("A1")

    table.page.mouse.move(*middle(table.button("Show my boards")))
    table.page.mouse.down(click_count=2)
    table.page.mouse.up(click_count=2)

    settled(table).expect("handover", seat=2, moves=1)


def test_a_double_click_on_start_makes_one_game(visitor):
    table = visitor.tab().lobby()

    table.button("Start game").evaluate("button => { button.click(); button.click() }")

    table.expect("handover")
    expect(table.lobby().button("Resume")).to_have_count(1)


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_held_key_fires_once_and_stops_at_the_hand_over(visitor, key):
    table = visitor.game().show_boards()
    table.cell("A1").focus()

    for _ in range(30):
        table.page.keyboard.down(key)
    table.page.keyboard.up(key)

    table.expect("handover", seat=2, moves=1)
    assert table.shots_sent == ["A1"]
    settled(table).expect("handover", seat=2, moves=1)


def test_a_key_held_on_a_hit_in_a_streak_is_one_shot(visitor):
    table = visitor.game(firing="streak").show_boards()
    table.cell("A5").focus()

    for _ in range(10):
        table.page.keyboard.down("Enter")

    table.expect("turn", seat=1, moves=1)
    assert table.shots_sent == ["A5"]


def test_a_double_click_that_closes_a_dialog_does_not_fire_at_the_cell_behind(visitor):
    table = visitor.game().show_boards()
    table.button("How to play").click()
    spot = middle(table.button("Close"))

    table.page.mouse.dblclick(*spot)

    assert table.page.evaluate("at => document.elementFromPoint(...at).dataset.cell", spot)
    settled(table).expect("turn", seat=1, moves=0)
    assert table.shots_sent == []


@pytest.mark.parametrize(
    ("cell", "board", "told"), [("A1", "enemy", "already fired at A1"), ("B2", "own", "own fleet")]
)
def test_a_click_in_the_wrong_place_is_explained_and_costs_nothing(visitor, cell, board, told):
    table = visitor.game("A1", "A1").show_boards()

    table.cell(cell, board).click()

    expect(table.alert).to_contain_text(told)
    table.expect("turn", seat=1, moves=2)
    table.fire("B2").expect("handover", seat=2, moves=3)
    expect(table.alert).to_be_hidden()


def test_the_grid_on_a_hand_over_fires_nothing(visitor):
    table = visitor.game("A1")

    table.cell("B2").click()

    table.show_boards().expect("turn", seat=2, moves=1)
