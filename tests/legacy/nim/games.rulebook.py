"""Nim: take one or two of five sticks, and whoever takes the last one wins.

These files use the names of release a017606, as a game added to it would. Do not update them.
"""

from typing import NamedTuple

from battleship_app.games.protocol import Refusal, Seat


class Pile(NamedTuple):
    to_move: Seat = Seat.ONE
    sticks: int = 5

    @property
    def is_over(self):
        return not self.sticks

    @property
    def winner(self):
        return self.to_move.other if self.is_over else None

    def play(self, move):
        if move not in ("1", "2") or int(move) > self.sticks:
            raise Refusal("Take one stick or two.")
        return Pile(self.to_move.other, self.sticks - int(move))

    def prepare(self, draft, change):
        raise Refusal("There is nothing to prepare.")

    def random_move(self, draft, rng):
        return "1"

    def accuracy(self, seat):
        return 0, 0

    def view(self, seat, draft=None):
        return self

    def reveal(self):
        return self


class NimRulebook:
    has_secrets = False

    def rated_options(self, options):
        return {}

    def ladder(self, options):
        return "nim"

    def set_up(self, options, rng, draft=None):
        return []

    def arrange(self, options, draft, change):
        raise Refusal("There is nothing to place.")

    def check_set_up(self, options, draft):
        pass

    def view_set_up(self, options, seat, draft):
        return Pile()

    def begin(self, options, setups, first):
        return Pile(first)


RULEBOOK = NimRulebook()
