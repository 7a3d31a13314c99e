"""What each game provides, so that its review and its mistakes can be put into words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, Protocol, TypedDict

from battleship_app.games.match_view import MatchView, View
from battleship_app.games.protocol import Json, Seat
from battleship_app.play.wording.protocol import Stat
from battleship_app.web.rich_text import Line

Results = Mapping[str, list[Json]]
"""The analyst's results for each stage of a review that is done."""


class MoveLine(TypedDict):
    """A move of a replay."""

    seat: int
    text: str
    grade: str
    story: Line
    comment: str


class MistakeKind(NamedTuple):
    title: str
    advice: str


class Attempt(NamedTuple):
    """A position to retry, before or after its answer."""

    right: bool | None
    title: str
    lines: list[str]
    board: Mapping[str, object]
    """What the game's part of the page draws."""


class Exercise(Protocol):
    def ask(self) -> Attempt: ...

    def answer(self, move: str) -> Attempt:
        """Raises a Refusal for a move that the rules forbid."""
        ...


@dataclass(frozen=True)
class CoachPresenter(Generic[View]):
    """A game with no analyst gives only `frames` and `commentary`: its review is a replay."""

    frames: Callable[[MatchView[View]], Mapping[str, object]]
    """The boards before the first move and after each, for the game's replay to draw."""
    commentary: Callable[[MatchView[View], Results], tuple[list[MoveLine], Mapping[str, object]]]
    """A line for each move, and the analysis so far."""
    grades: Callable[[MatchView[View], Results], list[Stat]] | None = None
    """Rows of the scorecard, from the analyst's first stage, which may not be done yet."""
    exercises: Callable[[MatchView[View], Results], Sequence[Exercise]] | None = None
    """The costly positions, from the analyst's first stage."""
    mistake_kinds: Mapping[str, MistakeKind] = field(default_factory=dict)
    """By the names in an Assessment. Several names may share one."""
    own_rules_title: Callable[[str], str] | None = None
    """The title of a ladder that is not a preset's."""


def learners(view: MatchView) -> list[Seat]:
    """The seats whose mistakes a review is about: the viewer's, or else every person's."""
    return [view.own_seat] if view.own_seat else list(view.people_seats)
