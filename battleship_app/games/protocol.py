"""All that a match needs to know about the game played in it."""

from collections.abc import Mapping
from enum import IntEnum
from random import Random
from typing import Any, Protocol, Self, TypeVar

Json = Any
Options = Mapping[str, Json]

PRESET = "rule_set"
"""The option in which a saved match holds its preset, written out. No view has it."""

View_co = TypeVar("View_co", covariant=True)
"""A game's own type for what one seat may know of it, such as BattleView."""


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


class Game(Protocol[View_co]):
    """A position, with the moves that led to it."""

    @property
    def to_move(self) -> Seat: ...

    @property
    def winner(self) -> Seat | None: ...

    @property
    def is_over(self) -> bool:
        """True once it has ended. With no winner, it is a draw."""
        ...

    def play(self, move: str) -> Self:
        """The position after `move`. Raises a Refusal if the rules forbid it."""
        ...

    def prepare(self, draft: str | None, change: Json) -> str:
        """The draft of the next move, after one change to it. Raises a Refusal."""
        ...

    def random_move(self, draft: str | None, rng: Random) -> str:
        """A legal move that keeps what the draft holds."""
        ...

    def accuracy(self, seat: Seat) -> tuple[int, int]:
        """Its hits, and its shots. Both are 0 in a game where nothing can miss."""
        ...

    def view(self, seat: Seat | None, draft: str | None = None) -> View_co:
        """What `seat` may know, or with None what both seats know. `draft` is shown with it."""
        ...

    def reveal(self) -> View_co:
        """A view that hides nothing, for when the match is over."""
        ...


class Rulebook(Protocol[View_co]):
    """How games of one kind begin. Options, set-ups and drafts are JSON, and saved as they are.

    A set-up is one seat's secret starting position. A draft of one starts as None.
    """

    @property
    def has_secrets(self) -> bool:
        """Whether two at one screen need a hand-over between turns."""
        ...

    def rated_options(self, options: Options) -> dict[str, Json]:
        """The plain game of the same rule set: the one that is queued for, and rated."""
        ...

    def in_full(self, options: Options) -> dict[str, Json]:
        """The options as they are saved. Raises a Refusal if they cannot be played.

        A preset that a later release may change is written out under PRESET. In a game with
        secrets this runs in another process, so a slow check of the options belongs here.
        """
        ...

    def ladder(self, options: Options) -> str:
        """The name of the rating that this rule set is played for."""
        ...

    def is_practice(self, options: Options) -> bool:
        """Whether a win under these options says so little that a record counts it apart."""
        ...

    def set_up(self, options: Options, rng: Random, draft: Json = None) -> Json:
        """A set-up drawn at random, which keeps what the draft holds if it can.

        In a game with secrets, it runs in another process.
        """
        ...

    def arrange(self, options: Options, draft: Json, change: Json) -> Json:
        """The draft after one change to it. Raises a Refusal."""
        ...

    def check_set_up(self, options: Options, draft: Json) -> None:
        """Raises a Refusal unless the draft is a whole, legal set-up."""
        ...

    def view_set_up(self, options: Options, seat: Seat, draft: Json) -> View_co:
        """A view like the game's, from before it begins."""
        ...

    def begin(self, options: Options, setups: tuple[Json, Json], first: Seat) -> Game[View_co]:
        """The position before any move. Raises a Refusal if a set-up breaks the rules."""
        ...
