"""Two fleets, and whose turn it is to fire."""

from dataclasses import dataclass
from typing import Self

from battleship_app.games.battleship.cells import Cell
from battleship_app.games.battleship.errors import BattleOver
from battleship_app.games.battleship.placement import check_fleet
from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.ships import Fleet
from battleship_app.games.battleship.waters import Chart, Waters
from battleship_app.games.protocol import Seat


@dataclass(frozen=True)
class BattleView:
    rules: RuleSet
    charts: tuple[Chart, Chart]

    def waters_of(self, seat: Seat) -> Chart:
        return self.charts[seat.index]


@dataclass(frozen=True)
class Battle:
    rules: RuleSet
    waters: tuple[Waters, Waters]
    to_move: Seat
    winner: Seat | None = None

    @classmethod
    def begin(cls, rules: RuleSet, fleets: tuple[Fleet, Fleet], first: Seat) -> Self:
        """Raises IllegalFleet."""
        for fleet in fleets:
            check_fleet(rules, fleet)
        return cls(rules, (Waters(rules, fleets[0]), Waters(rules, fleets[1])), first)

    def play(self, move: str) -> "Battle":
        """Fire at the cell that `move` names. Raises one of the refusals in `errors`."""
        if self.winner:
            raise BattleOver("This game is over.")
        shooter, target = self.to_move, self.to_move.other
        struck = self.waters[target.index].fire(Cell.parse(move))
        waters = (struck, self.waters[1]) if target is Seat.ONE else (self.waters[0], struck)
        return Battle(self.rules, waters, target, shooter if struck.all_sunk else None)

    def view(self, seat: Seat | None) -> BattleView:
        """Both know the shots and the sunk ships. A fleet shows to its owner, and at the end."""
        one, two = (
            waters.full_chart() if self.winner or owner is seat else waters.public_chart()
            for owner, waters in zip(Seat, self.waters, strict=True)
        )
        return BattleView(self.rules, (one, two))
