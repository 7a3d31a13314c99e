"""What each game supplies to the lobby and the game screen, and the components that both use."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import reflex as rx

from battleship_app.games.catalogue import KINDS
from battleship_app.web.components.choice_fields import RuleParts
from battleship_app.web.components.controls import actions, button, dialog
from battleship_app.web.components.text import text

Part = Callable[[], rx.Component]


class PageParts(NamedTuple):
    slogan: tuple[str, str]
    basics: list[str]
    ways: Mapping[str, str]
    """A last step for the basics, by how it is to be played: handover, together or computer."""
    picture: Part
    """A picture of a game under way, for the lobby."""
    legend: Part
    boards: Callable[[rx.Component], rx.Component]
    """The game screen's boards, in any phase. Its argument is the result card, to be placed."""
    rules: RuleParts = RuleParts()


def for_kind(kind: rx.Var[str], part: Callable[[str], rx.Component]) -> rx.Component:
    """Shows the part of whichever game `kind` names."""
    return rx.fragment(*(rx.cond(kind == each, part(each)) for each in KINDS))


def how_to_play(steps: rx.Var[Sequence[str]] | list[str], legend: rx.Component) -> rx.Component:
    return rx.fragment(
        rx.el.ol(rx.foreach(steps, lambda step: rx.el.li(text(step))), class_name="steps"), legend
    )


def help_dialog(steps: rx.Component) -> rx.Component:
    return dialog("help", "How to play", steps, actions(button("Close", data_closes=True)))


def swatches(**labels: str) -> rx.Component:
    """A legend: what each mark on a board means."""
    return rx.el.ul(
        *(
            rx.el.li(rx.el.span(class_name=f"swatch swatch-{mark}"), label)
            for mark, label in labels.items()
        ),
        class_name="legend",
        aria_label="Marks on the board",
    )
