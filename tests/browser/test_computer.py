import json
import re

import pytest
from playwright.sync_api import expect

from tests.drivers.fleets import NORTH, SOUTH, cell_names
from tests.drivers.server import Server
from tests.drivers.visitor import NETWORK_ERRORS


def computers_cells(server, tab):
    query = "SELECT setup FROM seat WHERE match_id = ? AND number = 2"
    ((setup,),) = server.sql(query, tab.match_id)
    return [cell for ship in json.loads(setup) for cell in ship["cells"]]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("rules", "cells", "last_ship"), [("tetris", 64, "Line"), ("classic", 100, "Patrol Boat")]
)
def test_a_whole_game_against_admiral(visitor, server, rules, cells, last_ship):
    tab = visitor.tab().lobby()
    tab.button("Change rules").click()
    for choice in ("Computer", "Hard", {"tetris": "Tetris fleet", "classic": "Classic"}[rules]):
        tab.page.get_by_role("radio", name=choice).check()
    tab.button("Start game").click()
    tab.expect("turn", seat=1, moves=0)
    assert len(tab.cells("enemy", "unknown")) == cells
    *targets, last = computers_cells(server, tab)

    for turns, cell in enumerate(targets, start=1):
        tab.fire(cell).expect("turn", seat=1, moves=2 * turns)
        expect(tab.status).to_contain_text(re.compile(f"You fired at {cell}: .*Admiral fired at"))
        if turns == 8:
            before = tab.snapshot()
            tab.page.reload()
            tab.expect("turn")
            assert tab.snapshot() == before
    tab.fire(last)

    expect(tab.page.locator('[data-winner="1"]')).to_have_text("You win!")
    expect(tab.status).to_contain_text(f"the {last_ship} is sunk")
    assert (tab.stat("accuracy", 1), tab.stat("shots", 2)) == ("100%", str(len(targets)))

    tab.button("Rematch").click()

    tab.expect("turn", seat=1, moves=1)  # the computer opens this one


def test_the_computer_can_win_and_its_fleet_is_then_shown(visitor):
    tab = visitor.game("A1", *cell_names(*NORTH)[:-1], level="admiral", firing="streak")

    while tab.screen.get_attribute("data-phase") != "over":
        tab.page.locator('[data-phase="turn"], [data-phase="over"]').wait_for()
        if tab.screen.get_attribute("data-phase") == "turn":
            tab.fire(tab.cells("enemy", "unknown")[0])

    expect(tab.page.locator('[data-winner="2"]')).to_have_text("Admiral wins!")
    assert set(tab.cells("enemy", "ship")) == set(cell_names(*SOUTH))


def test_the_focus_stays_on_the_grid_while_the_computer_answers(visitor):
    tab = visitor.game(level="recruit")

    for key in ("ArrowDown", "ArrowDown", "Enter"):
        tab.page.keyboard.press(key)

    tab.expect("turn", moves=2)
    expect(tab.cell("A2")).to_be_focused()


def test_a_crash_during_the_computers_turn_loses_no_move_and_repeats_none(new_visitor, tmp_path):
    with Server(tmp_path, BATTLESHIP_COMPUTER_PAUSE_MS="600000") as server:
        visitor = new_visitor(at=server)
        visitor.expected_error = NETWORK_ERRORS
        tab = visitor.game(level="admiral").fire("A5")
        tab.page.reload()
        tab.expect("waiting", seat=2, moves=1)
        tab.cell("B5").click()

        server.kill()
        del server.environment["BATTLESHIP_COMPUTER_PAUSE_MS"]
        server.start()

        tab.expect("turn", seat=1, moves=2)
        expect(tab.status).to_contain_text("You fired at A5: a hit.")
        assert tab.shots_sent == ["A5"]
        assert server.sql("SELECT count(*) FROM move") == [(2,)]
