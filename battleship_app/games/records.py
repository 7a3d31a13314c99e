"""The parts of a match: who sits at it, what they played, their time, and how it ended."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum, StrEnum
from typing import NamedTuple

from battleship_app.games.protocol import Json, Seat

FORMER_PLAYER = "Former player"
TURN_SECONDS = 60
PLACING_SECONDS = 120
TIMEOUTS_TO_FORFEIT = 3
SILENCE_TO_CLAIM = timedelta(days=7)
SILENCE_TO_LAPSE = timedelta(days=60)


class Rating(NamedTuple):
    points: float
    doubt: float
    """How far from `points` the player's real strength may be: one standard deviation."""


@dataclass(frozen=True)
class Player:
    """A person, or the computer at some level."""

    person_id: str | None = None
    computer_level: str | None = None
    name: str = ""
    by_hand: bool = False
    """Whether they arrange their own set-up."""
    setup: Json = None
    """None until they are ready."""
    draft: Json = None
    """Their set-up in the making, and once the game has begun, their next move."""
    earlier_wins: int = 0
    rating: Rating | None = None
    """In a rated match, their rating at its start."""
    new_rating: Rating | None = None
    deleted: bool = False
    """Whether they have deleted their account. They then have no name."""

    def name_at(self, seat: Seat) -> str:
        if self.deleted:
            return FORMER_PLAYER
        return self.name or (self.computer_level or f"player {seat}").capitalize()


class Move(NamedTuple):
    seat: Seat
    notation: str
    by_clock: bool = False


class EndReason(StrEnum):
    PLAYED_OUT = "played out"
    CONCEDED = "conceded"
    TIMED_OUT = "timed out"
    ABORTED = "aborted"
    NEVER_MOVED = "never moved"
    CLOSED = "closed"
    """A hunt was still under way when its contest closed."""
    ABANDONED = "abandoned"
    """The winner claimed it from an opponent who had gone."""
    LAPSED = "lapsed"
    """Its players were never both there or, with no clock, nobody moved for SILENCE_TO_LAPSE."""


@dataclass(frozen=True)
class Ending:
    winner: Seat | None
    reason: EndReason

    @property
    def is_draw(self) -> bool:
        return self.winner is None and self.reason is EndReason.PLAYED_OUT

    @property
    def counts(self) -> bool:
        """False if it was aborted."""
        return self.winner is not None or self.is_draw


class Hints(IntEnum):
    NEVER = 0
    ON = 1
    OFF = 2
    """Switched off again. The game still counts as played with hints."""


class Offer(NamedTuple):
    """An offer of a rematch."""

    by: Seat
    declined: bool = False


class Timing(NamedTuple):
    """The seconds that a match and its current turn have taken. Times are passed in."""

    turn_limit: int | None = None
    played: float = 0
    turn: float = 0
    counted_to: datetime | None = None

    def counting(self, start: datetime, end: datetime, *, in_turn: bool) -> "Timing":
        """Adds the part of this period that has not been counted yet."""
        start = max(start, self.counted_to or start)
        if end <= start:
            return self._replace(counted_to=start)
        spent = (end - start).total_seconds()
        turn = self.turn + spent if in_turn else self.turn
        return Timing(self.turn_limit, self.played + spent, turn, end)

    def next_turn(self) -> "Timing":
        return self._replace(turn=0)
