"""What each game provides, so that the shared pages can put it into words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypedDict

from battleship_app.games.match_view import MatchView, View
from battleship_app.games.protocol import Options, Seat
from battleship_app.web.choices import Choice
from battleship_app.web.rich_text import Line


class Words(NamedTuple):
    move: str
    """A verb: "Ann to …"."""
    moved: str
    moving: str
    """"Ann is …"."""
    lost: str
    """How a game that is played out is lost: "Ann …"."""
    set_up: str = "set up"
    setting_up: str = "setting up"
    drawn: str = "Nobody can win."


class Stat(TypedDict):
    """A row of the scorecard."""

    name: str
    label: str
    values: list[str]


@dataclass(frozen=True)
class Presenter(Generic[View]):
    """`View` is the game's own view type, as in its Rulebook."""

    title: str
    words: Words
    choices: dict[str, Choice]
    """In the lobby's order. They include `opponent`, `level` and `clock`."""
    ladders: dict[str, str]
    """The title of each of the game's ratings, by ladder."""
    options: Callable[[Mapping[str, str]], Options]
    """A match's options, from the value of each choice."""
    terms: Callable[[Options], list[str]]
    """The rule set's title, and each option that differs from the rated game."""
    how_to_play: Callable[[MatchView[View]], list[str]]
    task: Callable[[MatchView[View]], str]
    """What the seat to move is to do."""
    report: Callable[[MatchView[View]], list[Line]]
    """What just happened, the latest last."""
    round: Callable[[MatchView[View]], int]
    stats: Callable[[MatchView[View]], tuple[Stat, list[Stat]]]
    """For the scorecard: a total with one value, and rows with a value for each seat."""
    margin: Callable[[MatchView[View], Seat], str]
    """A sentence on how close it was, given the winner."""


def called(view: MatchView, seat: Seat) -> str:
    """What a screen calls a seat: “You”, or the player's name."""
    return "You" if seat is view.own_seat else view.name_of(seat)


def whose(view: MatchView, seat: Seat) -> str:
    return "Your" if seat is view.own_seat else f"{view.name_of(seat)}’s"
