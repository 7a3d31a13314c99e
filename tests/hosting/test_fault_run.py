from types import SimpleNamespace

import pytest

from tests.drivers.fleets import NORTH, SOUTH, after, match_between, save
from tests.hosting import audit, fault_run


@pytest.mark.slow
def test_crashes_and_a_hang_lose_nothing(tmp_path):
    """The other hangs, and the lock, are tested below the sockets, on a clock that is set."""
    kinds = [kind for kind in fault_run.FAULTS["postgresql"] if not kind.startswith("hang")]

    wrong, figures = fault_run.run(tmp_path, [*kinds, "hang a worker"], games=3, seed=1)

    assert wrong == []
    assert figures["reconnects"] > 0
    assert figures["moves"] > 50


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
