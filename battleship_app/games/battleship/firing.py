"""How many shots make a move, and when the turn passes."""

from dataclasses import dataclass
from enum import StrEnum

from battleship_app.games.battleship.waters import Result, Shot
from battleship_app.games.protocol import Seat

SALVO_SHOTS = 3


@dataclass(frozen=True)
class Volley:
    """The shots of one move."""

    seat: Seat
    shots: tuple[Shot, ...]


class Firing(StrEnum):
    SINGLE = "single"
    SALVO = "salvo"
    STREAK = "streak"

    @property
    def shots(self) -> int:
        return SALVO_SHOTS if self is Firing.SALVO else 1

    def keeps_turn(self, volley: Volley) -> bool:
        return self is Firing.STREAK and volley.shots[-1].result is not Result.MISS
