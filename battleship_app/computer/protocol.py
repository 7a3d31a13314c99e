"""All that a match needs to know about the computer that plays in it."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple, Protocol, TypeVar, runtime_checkable

from battleship_app.computer.levels import Level
from battleship_app.games.protocol import Json, Options, Seat
from battleship_app.games.records import Move

View_contra = TypeVar("View_contra", contravariant=True)
"""The game's own view type, as in its Rulebook."""

Task = Callable[[], Json]
"""A piece of work for another process. Keep it short: a live move may have to wait for it."""


class Analyst(Protocol[View_contra]):
    def review(self, view: View_contra) -> dict[str, list[Task]]:
        """The tasks of each stage of a review, the most urgent stage first.

        `view` hides nothing.
        """
        ...

    def is_slow(self, view: View_contra) -> bool:
        """Whether its review takes many times as long as that of a usual game."""
        ...

    def hint(self, view: View_contra, seat: Seat) -> Task:
        """The task that computes a hint from that seat's view."""
        ...


class Assessment(NamedTuple):
    """How one seat played one game."""

    skill: float | None = None
    """From 0 to 1. None if there was too little to go by."""
    mistakes: tuple[str, ...] = ()
    """The kind of each, by the game's own names."""


@runtime_checkable
class Coach(Protocol[View_contra]):
    """What an Analyst may add, for nudges and for players' records."""

    def nudge(self, view: View_contra, seat: Seat) -> Task:
        """The task that computes a hint for one move from that seat's view."""
        ...

    def assess(
        self, view: View_contra, log: Sequence[Move], results: Mapping[str, list[Json]], seat: Seat
    ) -> Assessment:
        """From the results of the review's first stage. Runs in another process."""
        ...


class HuntGrade(NamedTuple):
    skill: float
    """From 0 to 1."""
    luck: float
    believable: bool
    """False if it was so lucky that the player probably knew the fleet."""


@runtime_checkable
class HuntAnalyst(Protocol[View_contra]):
    """What the Analyst of a game with hunts must add."""

    def grade_hunt(self, view: View_contra, results: Mapping[str, list[Json]]) -> HuntGrade:
        """From the results of the review's first stage."""
        ...

    def par(self, options: Options, setup: Json) -> list[Task]:
        """Each task gives the shots that the best level needed against this set-up."""
        ...


class Computer(Protocol[View_contra]):
    @property
    def analyst(self) -> Analyst[View_contra] | None:
        """With none, a review is a replay, and there are no hints."""
        ...

    def set_up(self, options: Options, level: Level, rng: Random) -> Json:
        """In a game with secrets, it runs in another process."""
        ...

    def choose_move(self, view: View_contra, seat: Seat, level: Level, seed: int) -> str:
        """Runs in another process, on the view of its own seat."""
        ...
