from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from battleship_app.games.catalogue import RULEBOOKS
from battleship_app.games.protocol import Refusal, Seat
from tests.drivers.model import GRID, NONSENSE, Model


class Battles(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 999), first=st.sampled_from(Seat))
    def begin(self, seed, first):
        rulebook, options, rng = RULEBOOKS["battleship"], {"rules": "tetris"}, Random(seed)
        fleets = rulebook.set_up(options, rng), rulebook.set_up(options, rng)
        self.battle = rulebook.begin(options, fleets, first)
        self.model = Model(fleets, int(first))

    @rule(cell=st.sampled_from(GRID) | NONSENSE)
    def fire(self, cell):
        if self.model.fire(cell):
            self.battle = self.battle.play(cell)
        else:
            with pytest.raises(Refusal):
                self.battle.play(cell)

    @rule(shots=st.integers(1, 8))
    def fire_well(self, shots):
        for _ in range(shots):
            self.fire((self.model.targets() or GRID)[0])

    @rule()
    def fire_again(self):
        self.fire((self.model.fired[self.model.seat] or GRID)[-1])

    @invariant()
    def agrees_with_the_model(self):
        assert self.battle.winner == self.model.winner
        assert self.battle.winner or self.battle.to_move == self.model.seat
        for viewer in (Seat.ONE, Seat.TWO, None):
            self.model.check(self.battle.view(viewer), viewer)


TestBattles = Battles.TestCase
TestBattles.settings = settings(max_examples=60, stateful_step_count=50)
