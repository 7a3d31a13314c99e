"""Two workers on one database take any order of requests, and must do what the model does."""

import asyncio
import json
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import text

from battleship_app.core.caller import Caller
from battleship_app.errors import Refusal
from battleship_app.play.match.new_match import Plan
from tests.drivers.model import CELLS, MOVES, Model
from tests.drivers.rule_options import ANY_OPTIONS
from tests.drivers.services import Services

OWNER, STRANGER = Caller("ann", "tab"), Caller("eve", "tab")

# Which worker hears it, who sends it, and how many steps behind the sender is.
SENDERS = st.tuples(
    st.integers(0, 1),
    st.sampled_from([OWNER] * 5 + [STRANGER]),
    st.sampled_from([0] * 6 + [1, 2, -1]),
)
HONEST = (0, OWNER, 0)


class Requests(RuleBasedStateMachine):
    def __init__(self, new_worker, database):
        super().__init__()
        self.runner = asyncio.Runner()
        self.new_worker, self.database = new_worker, database
        self.workers = [new_worker(), new_worker()]

    def teardown(self):
        self.runner.close()

    @initialize(options=ANY_OPTIONS, by_hand=st.booleans(), side_by_side=st.booleans())
    def start(self, options, by_hand, side_by_side):
        self.options = options
        plan = Plan("battleship", self.options, by_hand=by_hand, side_by_side=side_by_side)
        self.by_hand, self.side_by_side, self.wins = by_hand, side_by_side, [0, 0]
        self.sit_down(self.runner.run(self.workers[0].matches.start(OWNER, plan)).match_id, first=1)

    def sit_down(self, match_id, first):
        self.match_id, self.first, self.winner, self.aim = match_id, first, None, []
        self.shown = self.drafted = False
        self.to_place = [1, 2] if self.by_hand else []
        self.read_fleets()

    def read_fleets(self):
        query = "SELECT setup FROM seat WHERE match_id = :id ORDER BY number"
        with self.database.reader.begin() as saved:
            setups = saved.scalars(text(query), {"id": self.match_id})
            fleets = [json.loads(setup) or [] for setup in setups]
        self.model = Model(self.options, fleets, self.first)

    @property
    def phase(self):
        if self.winner or not (self.shown or (self.side_by_side and not self.to_place)):
            return "over" if self.winner else "handover"
        return "placing" if self.to_place else "turn"

    @property
    def seat(self):
        return self.winner or (self.to_place or [self.model.seat])[0]

    def ask(self, sender, in_order, request, *arguments):
        """The answer, which there must be if the sender is honest and the request `in_order`."""
        worker, tab, behind = sender
        step = self.model.moves - len(self.to_place) - behind
        asking = getattr(self.workers[worker].matches, request)(
            tab, self.match_id, step, *arguments
        )
        if in_order and tab is OWNER and not behind:
            return self.runner.run(asking) or True
        with pytest.raises(Refusal):
            self.runner.run(asking)
        return None

    def end(self, winner):
        self.winner = winner
        self.wins[winner - 1] += 1

    @rule(sender=SENDERS)
    def show_boards(self, sender):
        if self.ask(sender, self.phase == "handover", "show_boards"):
            self.shown = True

    @rule(sender=SENDERS, side_by_side=st.booleans())
    def switch_screen(self, sender, side_by_side):
        if self.ask(sender, not (self.winner or self.to_place), "switch_screen", side_by_side):
            self.shown &= side_by_side == self.side_by_side
            self.side_by_side = side_by_side

    @rule(sender=SENDERS)
    def place_randomly(self, sender):
        if self.ask(sender, self.phase == "placing", "arrange_at_random"):
            self.drafted = True

    @rule(sender=SENDERS)
    def ready(self, sender):
        if self.ask(sender, self.phase == "placing" and self.drafted, "ready"):
            self.to_place.pop(0)
            self.shown = self.drafted = False
            self.read_fleets()

    @rule(sender=SENDERS, cell=CELLS, aimed=st.booleans())
    def take_aim(self, sender, cell, aimed):
        aim = [each for each in self.aim if aimed or each != cell]
        aim += [cell] * (aimed and cell not in aim)
        allowed = self.phase == "turn" and self.model.is_salvo()
        allowed = allowed and cell in self.model.open_cells() and len(aim) <= self.model.due()
        if self.ask(sender, allowed, "prepare", {"cell": cell, "aimed": aimed}):
            self.aim = aim

    @rule(sender=SENDERS, cells=MOVES)
    def fire(self, sender, cells):
        seat, allowed = self.seat, self.phase == "turn" and self.model.allows(cells)
        if self.ask(sender, allowed, "play", " ".join(cells)):
            self.model.fire(cells)
            self.shown, self.aim = self.model.seat == seat, []
            if self.model.winner:
                self.end(self.model.winner)

    @rule(turns=st.sampled_from([1, 3, 18]))
    def play_well(self, turns):
        for _ in range(turns):
            if self.phase == "handover":
                self.show_boards(HONEST)
            if self.phase == "placing":
                self.place_randomly(HONEST)
                self.ready(HONEST)
            elif self.phase == "turn":
                self.fire(HONEST, self.model.best_move())

    @rule(sender=SENDERS)
    def concede(self, sender):
        if self.ask(sender, not self.winner, "concede"):
            self.end(3 - self.seat)

    @rule(sender=SENDERS)
    def rematch(self, sender):
        if view := self.ask(sender, self.winner, "rematch"):
            rematch_id = self.ask((1 - sender[0], OWNER, 0), True, "rematch").rematch_id
            assert rematch_id == view.rematch_id
            self.sit_down(rematch_id, first=3 - self.first)

    @rule(sender=SENDERS)
    def reset(self, sender):
        if self.ask(sender, True, "reset"):
            for worker in (0, 1):
                self.ask((worker, OWNER, 0), False, "show_boards")
                self.ask((worker, OWNER, 0), False, "concede")
            self.start(self.options, not self.by_hand, self.side_by_side)

    @rule(worker=st.integers(0, 1))
    def restart(self, worker):
        self.workers[worker] = self.new_worker()

    @invariant()
    def the_database_agrees_with_the_model(self):
        view = self.runner.run(self.new_worker().matches.view(OWNER, self.match_id))
        assert (view.phase, view.to_act, len(view.log)) == (self.phase, self.seat, self.model.moves)
        assert list(view.wins) == self.wins
        assert list(map(str, view.game.aim)) == (self.aim if self.phase == "turn" else [])
        if not self.to_place:
            seen = {"over": (1, 2), "turn": (self.seat,) * (not self.side_by_side), "handover": ()}[
                self.phase
            ]
            self.model.check(view.game, *seen)
        elif not self.winner:
            assert view.game.charts[2 - self.seat].afloat == ()
            assert bool(view.game.charts[self.seat - 1].afloat) == (self.shown and self.drafted)


@pytest.mark.release
def test_any_order_of_requests_under_any_rules_does_what_the_model_does(
    game_settings, database, clock, process_pool
):
    rng = Random(1)

    def new_worker():
        return Services(game_settings, database, clock, rng, process_pool)

    run_state_machine_as_test(
        lambda: Requests(new_worker, database),
        settings=settings(max_examples=60, stateful_step_count=40),
    )
