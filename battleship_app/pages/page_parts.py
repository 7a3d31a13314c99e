"""The text and components that each game supplies to the shared pages."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import reflex as rx

from battleship_app.components.choices import Chosen

Part = Callable[[], rx.Component]


class PageParts(NamedTuple):
    slogan: tuple[str, str]
    pitch: str
    basics: list[str]
    pieces: Part
    """A picture of the game's pieces, for the lobby."""
    legend: Part
    boards: Callable[[rx.Component], rx.Component]
    """The game screen's boards, in any phase. Its argument is the result card, to be placed."""
    replay: Part
    """The boards at the replay's step."""
    verdict: Part = rx.fragment
    """Under the review's heading."""
    analysis: Part = rx.fragment
    """Under the replay."""
    ways: Mapping[str, str] = {}
    """A last step for the basics, by how it is to be played: handover, together or computer."""
    findings: Part = rx.fragment
    """What a review opens on: before the replay, or beside it."""
    retry: Part = rx.fragment
    """The board of a position to retry."""
    editor: Callable[[Chosen], rx.Component] = lambda _: rx.fragment()
    """In a form, the fields of the choices that have their own."""
