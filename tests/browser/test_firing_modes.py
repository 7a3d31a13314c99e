from playwright.sync_api import expect

from tests.drivers.fleets import APART


def test_a_salvo_is_aimed_kept_through_a_refresh_and_reported_in_full(visitor):
    tab = visitor.game("A5 B5 H1", "H8 H7 H6", firing="salvo").show_boards()
    tab.aim("C5", "A1")
    tab.cell("A1").click()
    expect(tab.cell("A1")).to_have_attribute("data-state", "unknown")
    expect(tab.button("Fire")).to_be_disabled()

    tab.page.reload()
    tab.expect("turn", seat=1, moves=2)
    tab.aim("D5", "B2").cell("C3").click()
    expect(tab.alert).to_contain_text("salvo is full")
    assert tab.cells("enemy", "aimed") == ["B2", "C5", "D5"]
    tab.button("Fire").dblclick()

    tab.expect("handover", seat=2, moves=3)
    expect(tab.status).to_have_text(
        "Player 1 fired at C5: a hit; D5: the Line is sunk; B2: a miss."
    )
    assert tab.show_boards().cells("enemy", "aimed") == []


def test_a_streak_needs_no_hand_over_until_it_ends(visitor):
    tab = visitor.game(firing="streak").play("A5")
    tab.expect("turn", seat=1, moves=1)
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Player 1, fire again")

    tab.page.reload()
    tab.expect("turn", seat=1, moves=1)
    tab.fire("B5").fire("A1").expect("handover", seat=2, moves=3)

    expect(tab.status).to_have_text("Player 1 fired at A1: a miss.")
    tab.show_boards()
    expect(tab.status).to_have_text("Player 1 fired at A5: a hit; B5: a hit; A1: a miss.")


def test_water_round_a_sunk_ship_is_shown_and_costs_no_shot(visitor):
    moves = "G1", "H8", "H1", "H7", "G2", "H6", "H2", "H5"
    tab = visitor.game(*moves, fleets=(APART, APART), touching=False).show_boards()
    assert tab.cells("enemy", "water") == ["F1", "F2", "F3", "G3", "H3"]

    tab.cell("F3").click()

    expect(tab.alert).to_contain_text("F3 is next to a sunk ship")
    tab.expect("turn", seat=1, moves=8)
