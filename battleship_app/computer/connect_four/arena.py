"""Seeded games between two levels, who take turns to move first."""

from dataclasses import dataclass
from random import Random
from typing import Self

from battleship_app.computer.connect_four.player import choose_column
from battleship_app.computer.levels import Level
from battleship_app.games.connect_four.rack import Rack
from battleship_app.games.protocol import Seat


@dataclass(frozen=True)
class Duel:
    level: Level
    against: Level
    nodes: int
    """Admiral's budget for a move."""
    seed: int = 0


def play(duel: Duel, game: int) -> float:
    """The points that `duel.level` takes: 1, a half for a draw, or 0."""
    rng, levels = Random(f"discs {duel.seed} {game}"), (duel.level, duel.against)
    rack = Rack(Seat.TWO if game % 2 else Seat.ONE)
    while not rack.is_over:
        rack = rack.play(choose_column(rack, levels[rack.to_move.index], rng, duel.nodes))
    return 0.5 if rack.winner is None else float(rack.winner is Seat.ONE)


@dataclass(frozen=True)
class Tally:
    wins: int
    draws: int
    losses: int
    share: float
    """Its share of the points."""

    @classmethod
    def of(cls, points: list[float]) -> Self:
        return cls(*map(points.count, (1, 0.5, 0)), share=round(sum(points) / len(points), 4))
