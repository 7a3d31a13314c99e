"""All that a match needs to know about the computer that plays in it."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple, Protocol, TypeVar

from battleship_app.computer.levels import Level
from battleship_app.games.protocol import Json, Options, Seat
from battleship_app.games.records import Move

View_contra = TypeVar("View_contra", contravariant=True)
"""The game's own view type, as in its Rulebook."""

Task = Callable[[], Json]
"""A piece of work for another process. Keep it short: a live move may have to wait for it."""


class Assessment(NamedTuple):
    """How one seat played one game."""

    mistakes: tuple[str, ...]
    """The kind of each mistake, by the game's own names."""
    skill: float | None = None
    """From 0 to 1. None if the seat had no chance to take, or the game measures no skill."""
    has_enough_moves: bool = False
    """False if the game was too short to say anything about the player's skill."""
    luck: float = 0
    believable: bool = True
    """False if the player was so lucky that they probably knew the hidden set-up."""


class Analyst(Protocol[View_contra]):
    """Analyses a game for reviews, hints and players' records."""

    @property
    def hint_follows_opponent(self) -> bool:
        """Whether the opponent's move changes a hint. The player's own always does."""
        ...

    def review(self, view: View_contra) -> dict[str, list[Task]]:
        """The tasks of each stage of a review, the most urgent stage first.

        `view` hides nothing.
        """
        ...

    def is_slow(self, view: View_contra) -> bool:
        """Whether its review takes many times as long as that of a usual game."""
        ...

    def hint(self, view: View_contra, seat: Seat) -> Task:
        """The task that computes what a seat sees while its hints are on."""
        ...

    def nudge(self, view: View_contra, seat: Seat) -> Task:
        """The task that computes a rough hint for the seat's next move alone."""
        ...

    def assess(
        self, view: View_contra, log: Sequence[Move], results: Mapping[str, list[Json]], seat: Seat
    ) -> Assessment:
        """`results` are those of the review's first stage. Runs in another process."""
        ...


class Computer(Protocol[View_contra]):
    @property
    def analyst(self) -> Analyst[View_contra]: ...

    def set_up(self, options: Options, level: Level, rng: Random) -> Json:
        """In a game with secrets, it runs in another process."""
        ...

    def choose_move(self, view: View_contra, seat: Seat, level: Level, seed: int) -> str:
        """Runs in another process, on the view of its own seat."""
        ...
