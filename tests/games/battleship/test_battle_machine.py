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

from battleship_app.errors import Refusal
from battleship_app.games.catalogue import RULEBOOKS
from battleship_app.games.protocol import Seat
from tests.drivers.model import MOVES, Model
from tests.drivers.rule_options import ANY_OPTIONS


class Battles(RuleBasedStateMachine):
    @initialize(options=ANY_OPTIONS, seed=st.integers(0, 999), first=st.sampled_from(Seat))
    def begin(self, options, seed, first):
        rulebook, self.rng = RULEBOOKS["battleship"], Random(seed)
        fleets = rulebook.set_up(options, self.rng), rulebook.set_up(options, self.rng)
        self.battle = rulebook.begin(options, fleets, first)
        self.model = Model(options, fleets, int(first))

    @rule(cells=MOVES)
    def fire(self, cells):
        if self.model.allows(cells):
            self.model.fire(cells)
            self.battle = self.battle.play(" ".join(cells))
        else:
            with pytest.raises(Refusal):
                self.battle.play(" ".join(cells))

    @rule(moves=st.sampled_from([1, 4, 20]), well=st.booleans())
    def play_on(self, moves, well):
        for _ in range(moves):
            self.fire(self.model.best_move() if well else self.model.worst_move())

    @rule()
    def fire_again(self):
        self.fire(self.model.fired[self.model.seat][-self.model.due() :])

    @rule()
    def fire_at_random(self):
        if not self.model.winner:
            cells = self.battle.random_move(None, self.rng).split()
            assert self.model.allows(cells)
            self.fire(cells)

    @invariant()
    def agrees_with_the_model(self):
        assert (self.battle.winner, self.battle.to_move) == (self.model.winner, self.model.seat)
        for viewer in (Seat.ONE, Seat.TWO, None):
            self.model.check(self.battle.view(viewer), viewer)
        target = self.battle.view(None).waters_of(self.battle.to_move.other)
        assert set(map(str, target.open_cells)) == set(self.model.open_cells())


@pytest.mark.slow
def test_any_order_of_shots_under_any_rules_does_what_the_model_does():
    run_state_machine_as_test(Battles, settings=settings(max_examples=150, stateful_step_count=30))
