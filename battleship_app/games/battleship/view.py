"""A battle as one seat knows it."""

from itertools import takewhile
from typing import NamedTuple

from battleship_app.games.battleship.firing import Firing, Volley
from battleship_app.games.battleship.placement import Draft
from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.waters import Chart, Shot
from battleship_app.games.cells import Cell
from battleship_app.games.protocol import Seat


class BattleView(NamedTuple):
    rules: RuleSet
    firing: Firing
    charts: tuple[Chart, Chart]
    volleys: tuple[Volley, ...] = ()
    round: int = 1
    shots_due: int = 0
    """How many cells the next move names."""
    aim: tuple[Cell, ...] = ()
    """The viewer's own salvo, so far."""
    draft: Draft = ()
    """The viewer's own ships, while they are being placed."""
    solo: bool = False
    """Whether it is a hunt, in which the first seat has no fleet."""
    free_shots: int = 0
    """What is left of the first seat's head start."""

    @property
    def is_salvo(self) -> bool:
        """Whether the next move is aimed first, and then fired."""
        return self.firing.is_salvo and not self.free_shots

    @property
    def shooters(self) -> tuple[Seat, ...]:
        return (Seat.ONE,) if self.solo else tuple(Seat)

    def waters_of(self, seat: Seat) -> Chart:
        return self.charts[seat.index]

    def last_move_of(self, seat: Seat) -> tuple[Shot, ...]:
        return next((each.shots for each in reversed(self.volleys) if each.seat is seat), ())

    def shots_since_move_of(self, seat: Seat) -> tuple[Shot, ...]:
        """The other seat's reply: in a streak, all of it so far."""
        reply = list(takewhile(lambda each: each.seat is not seat, reversed(self.volleys)))
        return tuple(shot for volley in reversed(reply) for shot in volley.shots)
