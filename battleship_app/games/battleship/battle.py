"""Two fleets, and whose turn it is to fire. A move is its cells, with spaces between."""

from collections.abc import Iterable
from itertools import takewhile
from random import Random
from typing import NamedTuple, Self

from battleship_app.games.battleship.errors import BattleOver, WrongNumberOfShots
from battleship_app.games.battleship.firing import Firing, Volley
from battleship_app.games.battleship.placement import Draft, check_fleet
from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.waters import Chart, Shot, Waters
from battleship_app.games.cells import Cell
from battleship_app.games.protocol import Json, Seat


def move_at(cells: Iterable[Cell]) -> str:
    return " ".join(map(str, cells))


class BattleView(NamedTuple):
    """A battle as one seat knows it."""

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


class Battle(NamedTuple):
    rules: RuleSet
    firing: Firing
    waters: tuple[Waters, Waters]
    to_move: Seat
    winner: Seat | None = None
    volleys: tuple[Volley, ...] = ()
    turns_taken: int = 0
    solo: bool = False
    """In a hunt the first seat has no fleet, and keeps the turn."""
    free_shots: int = 0
    """What is left of the first seat's head start. Each is a single shot."""
    opener: Seat = Seat.ONE
    """Who has the first turn, after any head start."""

    @classmethod
    def begin(
        cls,
        rules: RuleSet,
        firing: Firing,
        fleets: tuple[Draft, Draft],
        first: Seat,
        head_start: int = 0,
    ) -> Self:
        """Raises IllegalFleet."""
        one, two = (Waters(rules, check_fleet(rules, fleet)) for fleet in fleets)
        to_move = Seat.ONE if head_start else first
        return cls(rules, firing, (one, two), to_move, free_shots=head_start, opener=first)

    @classmethod
    def hunt(cls, rules: RuleSet, firing: Firing, fleet: Draft) -> Self:
        """Raises IllegalFleet."""
        waters = Waters(rules, ()), Waters(rules, check_fleet(rules, fleet))
        return cls(rules, firing, waters, Seat.ONE, solo=True)

    @property
    def is_over(self) -> bool:
        return self.winner is not None

    @property
    def shots_due(self) -> int:
        if self.free_shots or not self.firing.is_salvo:
            return 1
        afloat = len(self.rules.ships) - len(self.waters[self.to_move.index].sunk)
        return min(self.firing.shots_with(afloat), len(self._target.public_chart().open_cells))

    def play(self, move: str) -> "Battle":
        """Raises one of the refusals in `errors`."""
        if self.winner:
            raise BattleOver("This game is over.")
        cells = _cells(move)
        due = self.shots_due
        if len(cells) != due:
            raise WrongNumberOfShots(f"Aim at {due} {'cell' if due == 1 else 'cells'} to fire.")
        shooter = self.to_move
        struck = self._target.fire(*cells)
        volley = Volley(shooter, struck.shots[-due:])
        if self.free_shots:
            keeps_turn = self.free_shots > 1 or self.opener is shooter
        else:
            keeps_turn = self.solo or self.firing.keeps_turn(volley)
        passes = not (struck.all_sunk or keeps_turn)
        return Battle(
            self.rules,
            self.firing,
            waters=(self.waters[0], struck) if shooter is Seat.ONE else (struck, self.waters[1]),
            to_move=shooter.other if passes else shooter,
            winner=shooter if struck.all_sunk else None,
            volleys=(*self.volleys, volley),
            turns_taken=self.turns_taken + (1 if passes and not self.free_shots else 0),
            solo=self.solo,
            free_shots=max(0, self.free_shots - 1),
            opener=self.opener,
        )

    def prepare(self, draft: str | None, change: Json) -> str:
        """Aim a salvo. `change` is a cell, and whether it is wanted."""
        if not self.firing.is_salvo:
            raise WrongNumberOfShots("This game has no salvos: click a cell to fire.")
        if self.free_shots:
            raise WrongNumberOfShots("A free shot is a single one: click a cell to fire.")
        cell, aim = Cell.parse(change["cell"]), _cells(draft)
        self._target.check_target(cell)
        if not change["aimed"]:
            return move_at(each for each in aim if each != cell)
        if cell in aim:
            return move_at(aim)
        if len(aim) == self.shots_due:
            raise WrongNumberOfShots("The salvo is full. Fire, or click a cell to take it back.")
        return move_at((*aim, cell))

    def random_move(self, draft: str | None, rng: Random) -> str:
        aim = _cells(draft)
        others = [cell for cell in self._target.public_chart().open_cells if cell not in aim]
        return move_at((*aim, *rng.sample(others, self.shots_due - len(aim))))

    def accuracy(self, seat: Seat) -> tuple[int, int]:
        target = self.waters[seat.other.index].public_chart()
        return target.hits, len(target.shots)

    def view(self, seat: Seat | None, draft: str | None = None) -> BattleView:
        """Both know the shots and the sunk ships. A fleet shows only to its owner."""
        one, two = (
            waters.full_chart() if owner is seat else waters.public_chart()
            for owner, waters in zip(Seat, self.waters, strict=True)
        )
        return self._view((one, two), _cells(draft))

    def reveal(self) -> BattleView:
        return self._view((self.waters[0].full_chart(), self.waters[1].full_chart()), ())

    @property
    def _target(self) -> Waters:
        return self.waters[self.to_move.other.index]

    def _view(self, charts: tuple[Chart, Chart], aim: tuple[Cell, ...]) -> BattleView:
        round_number = self.turns_taken // 2 + 1
        return BattleView(
            self.rules,
            self.firing,
            charts,
            self.volleys,
            round_number,
            self.shots_due,
            aim,
            solo=self.solo,
            free_shots=self.free_shots,
        )


def _cells(move: str | None) -> tuple[Cell, ...]:
    return tuple(map(Cell.parse, (move or "").split()))
