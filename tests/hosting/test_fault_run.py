from types import SimpleNamespace

import psycopg
import pytest

from tests.drivers.fleets import NORTH, SOUTH, after, match_between, save
from tests.drivers.server import Server, wait_until
from tests.hosting import audit, fault_run


@pytest.mark.release
@pytest.mark.slow
def test_crashes_and_a_hang_lose_nothing(tmp_path):
    """The other hangs are tested below the sockets, on a clock that is set."""
    kinds = [kind for kind in fault_run.FAULTS if not kind.startswith("hang")]

    wrong, figures = fault_run.run(tmp_path, [*kinds, "hang a worker"], games=3, seed=1)

    assert wrong == []
    assert figures["reconnects"] > 0
    assert figures["moves"] > 50


def test_a_server_stops_when_a_newer_release_has_upgraded_the_database(tmp_path, postgres):
    url = postgres.new_database()
    with Server(tmp_path, BATTLESHIP_DATABASE_URL=url, BATTLESHIP_WORKERS="2") as server:
        wait_until(lambda: server.log.read_text().count("A worker has started") == 2, "both")
        with psycopg.connect(url) as connection:
            connection.execute("UPDATE alembic_version SET version_num = '9999'")

        assert server.process.wait(60) == 0

    assert "A newer release of Battleship has upgraded the database" in server.log.read_text()
    assert "Traceback" not in server.log.read_text()


@pytest.mark.parametrize("dialect", ["sqlite"])
def test_the_audit_notices_what_it_is_there_for(database):
    match = after(match_between(NORTH, SOUTH, opponent_id="bo"), "A1")._replace(rated=True)
    match = match.play(match.to_act, "B2", by_clock=True)
    shown = {(match.id, 1, frozenset([frozenset(["H8"])])), (match.id, 3, frozenset())}
    told = {(match.id, 0, "A1"): False, (match.id, 2, "C3"): True}

    with database.writer.begin() as db:
        save(db, match)
        wrong = "\n".join(audit.findings(db, [SimpleNamespace(shown=shown, told=told)]))

    for finding in ("is stuck", "a clock ran out", "move 1 of", "move 3 of", "does not follow"):
        assert finding in wrong
    assert "answer to A1" in wrong
    assert "answer to C3" in wrong
