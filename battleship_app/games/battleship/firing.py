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
    AFLOAT = "afloat"
    """A salvo with a shot for each of the shooter's ships that is afloat."""

    @property
    def is_salvo(self) -> bool:
        return self in (Firing.SALVO, Firing.AFLOAT)

    @property
    def shots(self) -> int:
        return SALVO_SHOTS if self is Firing.SALVO else 1

    def shots_with(self, ships_afloat: int) -> int:
        return ships_afloat if self is Firing.AFLOAT else self.shots

    def keeps_turn(self, volley: Volley) -> bool:
        return self is Firing.STREAK and volley.shots[-1].result is not Result.MISS
