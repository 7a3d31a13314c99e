import pytest
from playwright.sync_api import expect

from tests.drivers.fleets import NORTH, SOUTH, all_but_the_last_shot, cell_names


def test_a_whole_game_from_the_lobby_to_a_rematch(visitor):
    tab = visitor.tab().start().show_boards()
    assert len(tab.board("own")) == len(tab.cells("enemy", "unknown")) == 64
    open_water = tab.cells("own", "water")
    tab.fire("A1").show_boards()
    targets = tab.cells("own", "ship")
    wasted = len(targets) == 16

    for miss, hit in zip(open_water, targets, strict=False):
        if tab.screen.get_attribute("data-phase") == "handover":
            tab.show_boards()
        tab.fire(miss).play(hit)

    tab.expect("over")
    expect(tab.page.locator('[data-winner="1"]')).to_have_text("Player 1 wins!")
    assert tab.stat("total-shots") == str(31 + 2 * wasted)
    first_game = tab.page.url

    tab.button("Rematch").click()

    tab.expect("handover", seat=2, moves=0)
    assert tab.page.url != first_game
    expect(tab.page.locator(".series-score")).to_contain_text("Player 1 1 – 0 Player 2")


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("earlier", "cell", "state", "told", "opponent_told"),
    [
        ([], "A1", "miss", "a miss", "a miss"),
        ([], "A7", "hit", "a hit", "a hit on your Block"),
        (
            ["A7", "A8", "B7", "B8", "A8", "C8"],
            "B8",
            "sunk",
            "the Block is sunk",
            "your Block is sunk",
        ),
    ],
)
def test_both_players_are_told_of_a_shot(visitor, earlier, cell, state, told, opponent_told):
    tab = visitor.game(*earlier).play(cell)

    tab.expect("handover", seat=2)
    expect(tab.status).to_have_text(f"Player 1 fired at {cell}: {told}.")
    expect(tab.cell(cell)).to_have_accessible_name(f"{cell}, {state}, last shot")
    assert tab.page.locator('[data-state="ship"], [data-board="own"]').count() == 0

    tab.show_boards()

    expect(tab.status).to_have_text(f"Player 1 fired at {cell}: {opponent_told}.")
    expect(tab.cell(cell, "own")).to_have_accessible_name(f"{cell}, {state}, last shot")


def test_a_turn_shows_the_own_fleet_and_only_shots_at_the_enemy(visitor):
    tab = visitor.game("A5", "A1", "B5", "H8", "C5", "G8", "D5", "F8", "A1", "E8").show_boards()

    assert set(tab.cells("own", "ship")) == set(cell_names(*NORTH)) - {"A1"}
    assert tab.cells("own", "hit") == ["A1"]
    assert tab.cells("enemy", "sunk") == ["A5", "B5", "C5", "D5"]
    assert tab.cells("enemy", "miss") == ["A1"]
    assert len(tab.cells("enemy", "unknown")) == 59
    roster = tab.page.get_by_role("list", name="Enemy waters: ships").get_by_role("listitem")
    expect(roster).to_have_text(["L, afloat", "Block, afloat", "Line, sunk", "Line, afloat"])


def test_the_end_screen_has_the_score_and_both_fleets(visitor):
    tab = visitor.game(*all_but_the_last_shot()).play("F8")

    tab.expect("over", seat=1, moves=31)
    stats = ("shots", "sunk", "accuracy", "wins")
    assert [tab.stat(name, 1) for name in stats] == ["16", "4", "100%", "1"]
    assert [tab.stat(name, 2) for name in stats] == ["15", "1", "27%", "0"]
    assert tab.stat("total-shots") == "31"
    assert set(tab.cells("own", "ship")) == set(cell_names(*NORTH[1:]))
    assert set(tab.cells("enemy", "sunk")) == set(cell_names(*SOUTH))

    tab.button("Restart").click()

    tab.expect("lobby")
    expect(tab.button("Resume")).to_have_count(0)


@pytest.mark.sampled
@pytest.mark.parametrize("phase", ["handover", "turn", "over"])
def test_reset_asks_and_then_deletes_the_game(visitor, phase):
    tab = visitor.in_phase(phase)
    game, before = tab.page.url, tab.snapshot()
    tab.button("Reset").click()
    tab.confirm("Cancel")
    assert tab.snapshot() == before

    tab.button("Reset").click()
    tab.confirm("Reset game")

    tab.expect("lobby")
    expect(tab.button("Resume")).to_have_count(0)
    tab.page.goto(game)
    tab.expect("missing")
