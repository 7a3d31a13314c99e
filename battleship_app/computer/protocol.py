"""All that a match needs to know about the computer that plays in it."""

from collections.abc import Callable
from random import Random
from typing import Any, Protocol

from battleship_app.computer.levels import Level
from battleship_app.games.protocol import Json, Options, Seat

Task = Callable[[], Json]
"""It runs in another process. It must be short, since a live move may have to wait for it."""


class Analyst(Protocol):
    def review(self, view: Any) -> dict[str, list[Task]]:
        """For a view that hides nothing: the review's stages by name, the most wanted first."""
        ...

    def hint(self, view: Any, seat: Seat) -> Task:
        """On the view of that seat."""
        ...


class Computer(Protocol):
    @property
    def analyst(self) -> Analyst | None:
        """With none, a review is a replay, and there are no hints."""
        ...

    def set_up(self, options: Options, level: Level, rng: Random) -> Json:
        """Runs in the server's event loop, so it must be quick."""
        ...

    def choose_move(self, view: Any, seat: Seat, level: Level, seed: int) -> str:
        """Runs in another process, on the view of its own seat."""
        ...
