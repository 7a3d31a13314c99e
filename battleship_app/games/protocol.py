"""All that a match needs to know about the game played in it."""

from collections.abc import Mapping
from enum import IntEnum
from random import Random
from typing import Any, Protocol, Self

Json = Any
Options = Mapping[str, Json]


class Refusal(Exception):
    """A request that changed nothing. The message is written for the player."""


class Seat(IntEnum):
    ONE = 1
    TWO = 2

    @property
    def other(self) -> "Seat":
        return Seat.TWO if self is Seat.ONE else Seat.ONE

    @property
    def index(self) -> int:
        """Where this seat stands in a pair."""
        return self - 1


class Game(Protocol):
    """A position, with the moves that led to it."""

    @property
    def to_move(self) -> Seat: ...

    @property
    def winner(self) -> Seat | None: ...

    def play(self, move: str) -> Self:
        """The position after `move`. Raises a Refusal if the rules forbid it."""
        ...

    def view(self, seat: Seat | None) -> Any:
        """What `seat` may know; with None, what both seats know."""
        ...


class Rulebook(Protocol):
    """How games of one kind begin. Options and set-ups are JSON, and saved as they are."""

    def set_up(self, options: Options, rng: Random) -> Json:
        """One seat's secret starting position, drawn at random."""
        ...

    def begin(self, options: Options, setups: tuple[Json, Json], first: Seat) -> Game:
        """The position before any move. Raises a Refusal if a set-up breaks the rules."""
        ...
