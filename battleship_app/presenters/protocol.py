"""What a game must provide, so that the shared pages can put it into words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol, TypedDict, TypeVar, runtime_checkable

from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Json, Options, Seat
from battleship_app.presenters.choices import Choice
from battleship_app.presenters.rich_text import Line

View_contra = TypeVar("View_contra", contravariant=True)
"""The game's own view type, as in its Rulebook."""
Frames_co = TypeVar("Frames_co", bound=Mapping[str, object], covariant=True)
"""What the game's replay component draws."""
Analysis_co = TypeVar("Analysis_co", bound=Mapping[str, object], covariant=True)
"""What the game's part of the review page draws."""


class Words(NamedTuple):
    move: str
    """A verb: "Ann to …"."""
    moved: str
    moving: str
    """"Ann is …"."""
    lost: str
    """How the loser of a whole game came to lose: "Ann …"."""
    set_up: str = "set up"
    setting_up: str = "setting up"
    drawn: str = "Nobody can win."


class Stat(TypedDict):
    """A row of the scorecard."""

    name: str
    label: str
    values: list[str]


class MoveLine(TypedDict):
    """A move of a replay."""

    seat: int
    text: str
    grade: str
    story: Line
    comment: str


class Presenter(Protocol[View_contra, Frames_co, Analysis_co]):
    title: str
    words: Words
    choices: dict[str, Choice]
    """In the lobby's order. They include `opponent`, `level` and `clock`."""
    ladders: dict[str, str]
    """The title of each of the game's ratings, by ladder."""

    def options(self, chosen: Mapping[str, str]) -> Options: ...

    def terms(self, options: Options) -> list[str]:
        """The rule set's title, and each option that differs from the rated game."""
        ...

    def how_to_play(self, view: MatchView[View_contra]) -> list[str]: ...

    def task(self, view: MatchView[View_contra]) -> str:
        """What the seat to move is to do."""
        ...

    def report(self, view: MatchView[View_contra]) -> list[Line]:
        """What just happened, the latest last."""
        ...

    def round(self, view: MatchView[View_contra]) -> int: ...

    def progress(self, view: MatchView[View_contra]) -> list[str]:
        """Further details for the lobby's entry of a saved game."""
        ...

    def stats(self, view: MatchView[View_contra]) -> tuple[Stat, list[Stat]]:
        """A total with one value, and rows with a value for each seat."""
        ...

    def frames(self, view: MatchView[View_contra]) -> Frames_co:
        """The boards before the first move and after each, for the game's replay to draw."""
        ...

    def commentary(
        self, view: MatchView[View_contra], results: Mapping[str, list[Json]]
    ) -> tuple[list[MoveLine], Analysis_co]:
        """A line for each move, and the analysis so far, from the analyst's results."""
        ...


@runtime_checkable
class EndScreenPresenter(Protocol[View_contra]):
    """What a Presenter may add to the end screen."""

    def margin(self, view: MatchView[View_contra], winner: Seat) -> str:
        """A sentence on how close it was."""
        ...

    def grades(self, view: MatchView[View_contra], results: Mapping[str, list[Json]]) -> list[Stat]:
        """Rows of the scorecard from the analyst's first stage, which may not be done yet."""
        ...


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


@runtime_checkable
class CoachPresenter(Protocol[View_contra]):
    """What the Presenter must add if its game's analyst is a Coach."""

    mistake_kinds: Mapping[str, MistakeKind]
    """By the names in an Assessment. Several names may share one."""

    def own_rules_title(self, ladder: str) -> str:
        """For a ladder that is not a preset's."""
        ...

    def nudge(self, nudge: Json) -> Mapping[str, object]:
        """`words`, and whatever the game's board draws for them."""
        ...

    def exercises(
        self, view: MatchView[View_contra], results: Mapping[str, list[Json]]
    ) -> Sequence[Exercise]:
        """The costly positions, from the analyst's first stage."""
        ...


@runtime_checkable
class HuntPresenter(Protocol[View_contra, Frames_co]):
    """What the Presenter of a game with hunts must add."""

    def results(self, view: MatchView[View_contra]) -> list[str]:
        """miss, hit or sunk, for each shot."""
        ...

    def cells_to_hit(self, options: Options) -> int: ...

    def race_frames(
        self, views: Sequence[MatchView[View_contra]], titles: Sequence[str]
    ) -> Frames_co:
        """Like `frames`, for two finished hunts that go on shot for shot."""
        ...
