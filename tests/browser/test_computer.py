import json
import re

import pytest
from playwright.sync_api import expect

from tests.drivers.fleets import NORTH, SOUTH, cell_names
from tests.drivers.server import Server


def computers_cells(server, table):
    query = "SELECT setup FROM seat WHERE match_id = ? AND number = 2"
    ((setup,),) = server.sql(query, table.match_id)
    return [cell for ship in json.loads(setup) for cell in ship["cells"]]


@pytest.mark.parametrize(
    ("rules", "cells", "last_ship"), [("tetris", 64, "Line"), ("classic", 100, "Patrol Boat")]
)
def test_a_whole_game_against_admiral(visitor, server, rules, cells, last_ship):
    table = visitor.tab().lobby()
    for choice in ("Computer", "Admiral", {"tetris": "Tetris fleet", "classic": "Classic"}[rules]):
        table.page.get_by_role("radio", name=choice).check()
    table.button("Start game").click()
    table.expect("turn", seat=1, moves=0)
    assert len(table.cells("enemy", "unknown")) == cells
    *targets, last = computers_cells(server, table)

    for turns, cell in enumerate(targets, start=1):
        table.fire(cell).expect("turn", seat=1, moves=2 * turns)
        expect(table.status).to_contain_text(re.compile(f"You fired at {cell}: .*Admiral fired at"))
        if turns == 8:
            before = table.snapshot()
            table.page.reload()
            table.expect("turn")
            assert table.snapshot() == before
    table.fire(last)

    expect(table.page.locator('[data-winner="1"]')).to_have_text("You win!")
    expect(table.status).to_contain_text(f"the {last_ship} is sunk")
    assert (table.stat("accuracy", 1), table.stat("shots", 2)) == ("100%", str(len(targets)))

    table.button("Rematch").click()

    table.expect("turn", seat=1, moves=1)  # the computer opens this one


def test_the_computer_can_win_and_its_fleet_is_then_shown(visitor):
    table = visitor.game("A1", *cell_names(*NORTH)[:-1], level="admiral", firing="streak")

    while table.screen.get_attribute("data-phase") != "over":
        table.page.locator('[data-phase="turn"], [data-phase="over"]').wait_for()
        if table.screen.get_attribute("data-phase") == "turn":
            table.fire(table.cells("enemy", "unknown")[0])

    expect(table.page.locator('[data-winner="2"]')).to_have_text("Admiral wins!")
    assert set(table.cells("enemy", "ship")) == set(cell_names(*SOUTH))


def test_the_focus_stays_on_the_grid_while_the_computer_answers(visitor):
    table = visitor.game(level="recruit")

    for key in ("ArrowDown", "ArrowDown", "Enter"):
        table.page.keyboard.press(key)

    table.expect("turn", moves=2)
    expect(table.cell("A2")).to_be_focused()


def test_a_crash_in_mid_thought_costs_no_move_and_doubles_none(new_visitor, tmp_path):
    with Server(tmp_path, BATTLESHIP_COMPUTER_PAUSE_MS="600000") as server:
        visitor = new_visitor(at=server)
        visitor.expected_error = "WebSocket"
        table = visitor.game(level="admiral").fire("A5")
        table.page.reload()
        table.expect("waiting", seat=2, moves=1)
        table.cell("B5").click()

        server.kill()
        del server.environment["BATTLESHIP_COMPUTER_PAUSE_MS"]
        server.start()

        table.expect("turn", seat=1, moves=2)
        expect(table.status).to_contain_text("You fired at A5: a hit.")
        assert table.shots_sent == ["A5"]
        assert server.sql("SELECT count(*) FROM move") == [(2,)]
