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
from tests.drivers.model import EVERY_OPTION, MOVES, Model


class Battles(RuleBasedStateMachine):
    def __init__(self, options):
        super().__init__()
        self.options = options

    @initialize(seed=st.integers(0, 999), first=st.sampled_from(Seat))
    def begin(self, seed, first):
        rulebook, self.rng = RULEBOOKS["battleship"], Random(seed)
        fleets = rulebook.set_up(self.options, self.rng), rulebook.set_up(self.options, self.rng)
        self.battle = rulebook.begin(self.options, fleets, first)
        self.model = Model(self.options, fleets, int(first))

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


@pytest.mark.parametrize("options", EVERY_OPTION, ids=lambda each: str(list(each.values())))
def test_any_order_of_shots_does_what_the_model_does(options):
    run_state_machine_as_test(
        lambda: Battles(options), settings=settings(max_examples=10, stateful_step_count=30)
    )
