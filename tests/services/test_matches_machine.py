"""Two workers on one database take any order of requests, and must do what the model does."""

import asyncio
import json
import sqlite3
from contextlib import closing
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from battleship_app.games.protocol import Refusal
from battleship_app.services.running import Services
from battleship_app.services.tabs import Tab
from tests.drivers.model import GRID, NONSENSE, Model

OWNER, STRANGER = Tab("ann", "tab"), Tab("eve", "tab")

# Which worker hears it, who sends it, and how many moves behind the sender is.
SENDERS = st.tuples(
    st.integers(0, 1),
    st.sampled_from([OWNER] * 5 + [STRANGER]),
    st.sampled_from([0] * 6 + [1, 2, -1]),
)
HONEST = (0, OWNER, 0)


class Requests(RuleBasedStateMachine):
    def __init__(self, new_worker, path):
        super().__init__()
        self.runner = asyncio.Runner()
        self.new_worker, self.path = new_worker, path
        self.workers = [new_worker(), new_worker()]
        self.start()

    def teardown(self):
        self.ask(HONEST, True, "reset")
        self.runner.close()

    def start(self):
        view = self.runner.run(
            self.workers[0].matches.start(OWNER, "battleship", {"rules": "tetris"})
        )
        self.wins = [0, 0]
        self.sit_down(view.match_id, first=1)

    def sit_down(self, match_id, first):
        with closing(sqlite3.connect(self.path)) as saved:
            seats = saved.execute(
                "SELECT setup FROM seat WHERE match_id = ? ORDER BY number", [match_id]
            )
            self.model = Model([json.loads(setup) for (setup,) in seats], first)
        self.match_id, self.first, self.shown = match_id, first, False

    def ask(self, sender, in_order, request, *arguments):
        """The answer, which there must be if the sender is honest and the request `in_order`."""
        worker, tab, behind = sender
        asking = getattr(self.workers[worker].matches, request)(
            tab, self.match_id, self.model.moves - behind, *arguments
        )
        if in_order and tab is OWNER and not behind:
            return self.runner.run(asking) or True
        with pytest.raises(Refusal):
            self.runner.run(asking)
        return None

    @rule(sender=SENDERS)
    def show_boards(self, sender):
        if self.ask(sender, not (self.shown or self.model.winner), "show_boards"):
            self.shown = True

    @rule(sender=SENDERS, cell=st.sampled_from(GRID) | NONSENSE)
    def fire(self, sender, cell):
        free = cell in GRID and cell not in self.model.fired[self.model.seat]
        if self.ask(sender, self.shown and free, "play", cell):
            assert self.model.fire(cell)
            self.shown = False
            if self.model.winner:
                self.wins[self.model.winner - 1] += 1

    @rule(turns=st.sampled_from([1, 2, 16]))
    def play_well(self, turns):
        for _ in range(turns):
            self.show_boards(HONEST)
            self.fire(HONEST, (self.model.targets() or GRID)[0])

    @rule(sender=SENDERS)
    def rematch(self, sender):
        if rematch_id := self.ask(sender, self.model.winner, "rematch"):
            assert self.ask((1 - sender[0], OWNER, 0), True, "rematch") == rematch_id
            self.sit_down(rematch_id, first=3 - self.first)

    @rule(sender=SENDERS)
    def reset(self, sender):
        if self.ask(sender, True, "reset"):
            for worker in (0, 1):
                self.ask((worker, OWNER, 0), False, "show_boards")
                self.ask((worker, OWNER, 0), False, "play", "A1")
            self.start()

    @rule(worker=st.integers(0, 1))
    def restart(self, worker):
        self.workers[worker] = self.new_worker()

    @invariant()
    def the_database_agrees_with_the_model(self):
        view = self.runner.run(self.new_worker().matches.view(OWNER, self.match_id))
        phase = "over" if self.model.winner else "turn" if self.shown else "handover"
        assert (view.phase, view.seat, view.moves) == (phase, self.model.seat, self.model.moves)
        assert list(view.wins) == self.wins
        self.model.check(view.game, self.model.seat if self.shown else None)


def test_any_order_of_requests_does_what_the_model_does(game_settings, database, clock):
    rng = Random(1)

    def new_worker():
        return Services(game_settings, database, clock, rng)

    run_state_machine_as_test(
        lambda: Requests(new_worker, database.writer.url.database),
        settings=settings(max_examples=25, stateful_step_count=40),
    )
