"""All that a match needs to know about the computer that plays in it."""

from collections.abc import Callable
from random import Random
from typing import Protocol, TypeVar

from battleship_app.computer.levels import Level
from battleship_app.games.protocol import Json, Options, Seat

View_contra = TypeVar("View_contra", contravariant=True)
"""The game's own view type, as in its Rulebook."""

Task = Callable[[], Json]
"""It runs in another process. It must be short, since a live move may have to wait for it."""


class Analyst(Protocol[View_contra]):
    def review(self, view: View_contra) -> dict[str, list[Task]]:
        """For a view that hides nothing: the review's stages by name, the most wanted first."""
        ...

    def hint(self, view: View_contra, seat: Seat) -> Task:
        """On the view of that seat."""
        ...


class Computer(Protocol[View_contra]):
    @property
    def analyst(self) -> Analyst[View_contra] | None:
        """With none, a review is a replay, and there are no hints."""
        ...

    def set_up(self, options: Options, level: Level, rng: Random) -> Json:
        """Runs in the server's event loop, so it must be quick."""
        ...

    def choose_move(self, view: View_contra, seat: Seat, level: Level, seed: int) -> str:
        """Runs in another process, on the view of its own seat."""
        ...
