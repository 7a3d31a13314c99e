"""All that a match needs to know about the computer that plays in it."""

from random import Random
from typing import Any, Protocol

from battleship_app.computer.levels import Level
from battleship_app.games.protocol import Json, Options, Seat


class Computer(Protocol):
    def set_up(self, options: Options, level: Level, rng: Random) -> Json:
        """Runs in the server's event loop, so it must be quick."""
        ...

    def choose_move(self, view: Any, seat: Seat, level: Level, seed: int) -> str:
        """Runs in another process, on the view of its own seat."""
        ...
