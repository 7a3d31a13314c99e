"""What each game puts into the shared pages."""

from collections.abc import Callable
from typing import NamedTuple

import reflex as rx

Part = Callable[[], rx.Component]


class PageParts(NamedTuple):
    slogan: tuple[str, str]
    pitch: str
    basics: list[str]
    pieces: Part
    """A glimpse of the game, for the lobby."""
    legend: Part
    boards: Callable[[rx.Component], rx.Component]
    """The table in any phase. It is given the result's card to place."""
    replay: Part
    """The boards at the replay's step."""
    verdict: Part = rx.fragment
    """Under the review's heading."""
    analysis: Part = rx.fragment
    """Under the replay."""
