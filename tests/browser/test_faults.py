"""A silent network, a database that will not write, and a damaged save."""

import re
import signal
import sqlite3
from contextlib import closing, contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from tests.drivers.visitor import NETWORK_ERRORS


def test_a_shot_at_a_frozen_server_lands_once_and_a_second_is_reported(visitor, server):
    tab = visitor.game().show_boards()
    visitor.expected_error = NETWORK_ERRORS

    server.signal(signal.SIGSTOP)
    try:
        tab.cell("A1").click()
        expect(tab.alert).to_contain_text("connection is down")
        tab.cell("B2").click()
    finally:
        server.signal(signal.SIGCONT)

    expect(tab.alert).to_have_text(re.compile("^B2 did not go through"))
    tab.expect("handover", seat=2, moves=1)
    assert server.sql("SELECT notation FROM move WHERE match_id = ?", tab.match_id) == [("A1",)]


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


@pytest.mark.sampled
@pytest.mark.parametrize("fault", [locked, disk_full])
def test_a_move_that_cannot_be_saved_did_not_happen(visitor, server, fault):
    tab = visitor.game().show_boards()
    before = tab.snapshot()

    with fault(server) as cause:
        tab.cell("A5").click()
        expect(tab.alert).to_contain_text("could not be saved")
        expect(tab.alert).to_contain_text(cause)
        assert tab.snapshot() == before
        tab.page.reload()
        tab.expect("turn", seat=1, moves=0)

    tab.fire("A1").expect("handover", seat=2, moves=1)
    assert tab.cells("enemy", "hit") == []


def test_a_game_resumed_during_a_fault_opens_by_itself_afterwards(visitor, server):
    tab = visitor.game("A1").show_boards().lobby()

    with locked(server) as cause:
        tab.button("Resume").click()
        expect(tab.screen).to_contain_text(cause)
        expect(tab.page).to_have_title("This game cannot be opened · Battleship")

    tab.expect("handover", seat=2, moves=1)
    tab.play("A1").expect("handover", seat=1, moves=2)


def test_a_damaged_game_does_not_affect_the_others_and_can_be_reset(visitor, server):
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
    tab, held = visitor.game(), []
    tab.page.clock.install()
    tab.page.route("**/assets/_game_*.js", lambda route: held.append(route))
    with tab.page.expect_websocket() as opened:
        tab.page.reload(wait_until="commit")
    opened.value.wait_for_event("framereceived", lambda frame: "handover" in frame)
    held[0].continue_()
    tab.expect("handover")

    tab.page.clock.fast_forward(6_000)

    expect(tab.alert).to_be_hidden()
