"""A silent network, a database that will not write, and a damaged save."""

import signal
import sqlite3
from contextlib import closing, contextmanager

import psutil
import pytest
from playwright.sync_api import expect


def test_a_silent_drop_is_noticed_and_only_an_earlier_click_can_land(visitor, server):
    table = visitor.game().show_boards()
    visitor.expected_error = "WebSocket"

    server.signal(signal.SIGSTOP)
    try:
        table.cell("A1").click()
        expect(table.alert).to_contain_text("connection is down", timeout=20_000)
        table.cell("B2").click()
    finally:
        server.signal(signal.SIGCONT)

    expect(table.alert).to_be_hidden()
    table.page.reload()
    table.screen.wait_for()
    moves = server.sql("SELECT notation FROM move WHERE match_id = ?", table.match_id)
    assert moves in ([], [("A1",)])
    assert table.moves == len(moves)
    assert table.shots_sent == ["A1"]


@contextmanager
def locked(server):
    with closing(sqlite3.connect(server.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield "database is locked"


@contextmanager
def disk_full(server):
    """The kernel refuses the server's writes to any file."""
    workers = psutil.Process(server.process.pid).children(recursive=True)
    limits = workers[0].rlimit(psutil.RLIMIT_FSIZE)
    for worker in workers:
        worker.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield "disk is full"
    finally:
        for worker in workers:
            worker.rlimit(psutil.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("fault", [locked, disk_full])
def test_a_move_that_cannot_be_saved_did_not_happen(visitor, server, fault):
    table = visitor.game().show_boards()
    before = table.snapshot()

    with fault(server) as cause:
        table.cell("A5").click()
        expect(table.alert).to_contain_text("could not be saved")
        expect(table.alert).to_contain_text(cause)
        assert table.snapshot() == before
        table.page.reload()
        table.expect("turn", seat=1, moves=0)

    table.fire("A1").expect("handover", seat=2, moves=1)
    assert table.cells("enemy", "hit") == []


def test_a_game_resumed_during_a_fault_opens_by_itself_afterwards(visitor, server):
    table = visitor.game("A1").show_boards().lobby()

    with locked(server) as cause:
        table.button("Resume").click()
        expect(table.screen).to_contain_text(cause)
        expect(table.page).to_have_title("This game cannot be opened · Battleship")

    table.expect("handover", seat=2, moves=1)
    table.play("A1").expect("handover", seat=1, moves=2)


def test_a_damaged_game_spares_the_others_and_can_be_reset(visitor, server):
    sound, damaged = visitor.game("A1"), visitor.game("B2")
    server.sql("UPDATE seat SET setup = '[{' WHERE match_id = ?", damaged.match_id)

    damaged.page.reload()

    expect(damaged.screen).to_contain_text("save is damaged")
    lobby = visitor.tab().lobby()
    expect(lobby.screen).to_contain_text("Damaged game")
    expect(lobby.button("Resume")).to_have_count(2)
    sound.play("A1").expect("handover", seat=1, moves=2)

    damaged.button("Reset").click()
    damaged.confirm("Reset game")
    expect(lobby.button("Resume")).to_have_count(1)


def test_a_page_that_loads_slowly_does_not_claim_to_be_offline(visitor):
    table, held = visitor.game(), []
    table.page.clock.install()
    table.page.route("**/assets/_game_*.js", lambda route: held.append(route))
    with table.page.expect_websocket() as opened:
        table.page.reload(wait_until="commit")
    opened.value.wait_for_event("framereceived", lambda frame: "handover" in frame)
    held[0].continue_()
    table.expect("handover")

    table.page.clock.fast_forward(6_000)

    expect(table.alert).to_be_hidden()
