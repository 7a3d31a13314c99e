from playwright.sync_api import expect

from tests.drivers.fleets import APART


def test_a_salvo_is_aimed_kept_through_a_refresh_and_told_whole(visitor):
    table = visitor.game("A5 B5 H1", "H8 H7 H6", firing="salvo").show_boards()
    table.aim("C5", "A1")
    table.cell("A1").click()
    expect(table.cell("A1")).to_have_attribute("data-state", "unknown")
    expect(table.button("Fire")).to_be_disabled()

    table.page.reload()
    table.expect("turn", seat=1, moves=2)
    table.aim("D5", "B2").cell("C3").click()
    expect(table.alert).to_contain_text("salvo is full")
    assert table.cells("enemy", "aimed") == ["B2", "C5", "D5"]
    table.button("Fire").dblclick()

    table.expect("handover", seat=2, moves=3)
    expect(table.status).to_have_text(
        "Player 1 fired at C5: a hit; D5: the Line is sunk; B2: a miss."
    )
    assert table.show_boards().cells("enemy", "aimed") == []


def test_a_streak_needs_no_hand_over_until_it_ends(visitor):
    table = visitor.game(firing="streak").play("A5")
    table.expect("turn", seat=1, moves=1)
    expect(table.page.get_by_role("heading", level=1)).to_have_text("Player 1, fire again")

    table.page.reload()
    table.expect("turn", seat=1, moves=1)
    table.fire("B5").fire("A1").expect("handover", seat=2, moves=3)

    expect(table.status).to_have_text("Player 1 fired at A1: a miss.")
    table.show_boards()
    expect(table.status).to_have_text("Player 1 fired at A5: a hit; B5: a hit; A1: a miss.")


def test_water_round_a_sunk_ship_is_shown_and_costs_no_shot(visitor):
    moves = "G1", "H8", "H1", "H7", "G2", "H6", "H2", "H5"
    table = visitor.game(*moves, fleets=(APART, APART), touching=False).show_boards()
    assert table.cells("enemy", "water") == ["F1", "F2", "F3", "G3", "H3"]

    table.cell("F3").click()

    expect(table.alert).to_contain_text("F3 is next to a sunk ship")
    table.expect("turn", seat=1, moves=8)
