"""What each game provides, so that its review and its mistakes can be put into words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypedDict

from battleship_app.games.match_view import MatchView, View
from battleship_app.games.protocol import Json, Seat
from battleship_app.play.wording.protocol import Stat, called
from battleship_app.web.rich_text import Line

MOST_MOMENTS = 3
MISTAKE = "mistake"
"""The grade of a move in a game that has no other."""

Results = Mapping[str, list[Json]]
"""The analyst's results for each stage of a review that is done."""


class MoveLine(TypedDict):
    """A move of a replay."""

    seat: int
    text: str
    grade: str
    story: Line
    comment: str


class Moment(TypedDict):
    """A mistake that a review opens on."""

    move: int
    reason: str
    label: str
    """Its move, and the player's name if two people played."""


class Findings(TypedDict, total=False):
    summary: str
    """Left out until the game has been graded."""
    moments: list[Moment]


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
    frames: Callable[[MatchView[View]], Mapping[str, object]]
    """The boards before the first move and after each, for the game's replay to draw."""
    commentary: Callable[[MatchView[View], Results], tuple[list[MoveLine], Mapping[str, object]]]
    """A line for each move, and the analysis so far. That has what `Findings` has."""
    exercises: Callable[[MatchView[View], Results], Sequence[Exercise]]
    """The costly positions, from the analyst's first stage."""
    mistake_kinds: Mapping[str, MistakeKind]
    """By the names in an Assessment. Several names may share one."""
    nudge: Callable[[Json], Mapping[str, object]]
    """What the page shows of the analyst's nudge. It has `words`."""
    grades: Callable[[MatchView[View], Results], list[Stat]] | None = None
    """Rows of the scorecard, from the analyst's first stage, which may not be done yet."""
    own_rules_title: Callable[[str], str] | None = None
    """The title of a ladder that is not a preset's."""


def learners(view: MatchView) -> list[Seat]:
    """The seats whose mistakes a review is about: the viewer's, or else every person's."""
    return [view.own_seat] if view.own_seat else list(view.people_seats)


def moment(view: MatchView, seat: Seat, move: int, reason: str) -> Moment:
    who = [called(view, seat)] if len(learners(view)) > 1 else []
    return Moment(move=move, reason=reason, label=" · ".join([*who, f"Move {move}"]))
