"""Stepping through a finished game. The current step is kept in the browser and in the URL."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import reflex as rx

from battleship_app.coach.protocol import MISTAKE, MoveLine
from battleship_app.coach.review_text import FAILED
from battleship_app.play.page_parts import Part
from battleship_app.web.components.scripts import Scripted, from_hook
from battleship_app.web.components.text import text, verbatim

_SCRIPT = "$/public/scripts/replay.js"

step = from_hook("step", _SCRIPT).to(int)
"""How many moves have been replayed."""


class ReviewParts(NamedTuple):
    """The components that a game supplies to the review and the retry page."""

    replay: Part
    """The boards at the replay's step."""
    retry: Part
    """The board of a position to retry."""
    first_stage: str
    """The name of the analyst's stage that the findings wait for."""
    analysis: Part = rx.fragment
    """Under the replay, one tap away."""


class Stepper(Scripted):
    """The buttons and the slider. It also handles the arrow keys, and clicks on any `data_goto`."""

    library = _SCRIPT
    tag = "Stepper"

    last: rx.Var[int]
    start: rx.Var[int]
    """The step to open at, unless the address names one."""


def move_list(moves: rx.Var[Sequence[MoveLine]]) -> rx.Component:
    """One tab stop: the arrow keys step through it."""

    def entry(move: rx.vars.ObjectVar[MoveLine], index: Any) -> rx.Component:
        current = step == index + 1
        return rx.el.li(
            rx.el.button(
                verbatim(index + 1),
                text(move.text, data_by=move.seat),
                text(move.grade, data_grade=move.grade),
                type="button",
                tab_index=rx.cond(current | ((step == 0) & (index == 0)), 0, -1),
                aria_current=rx.cond(current, "step", "false"),
                data_goto=index + 1,
                data_mistake=rx.cond(move.grade == MISTAKE, index + 1, None),
            )
        )

    return rx.el.section(rx.el.ol(rx.foreach(moves, entry)), aria_label="Moves", class_name="moves")


def progress_bar(label: str, percent: Any) -> rx.Component:
    bar = rx.el.label(
        text(rx.cond(percent, label, f"{label} Other games are first in line.")),
        rx.el.progress(value=percent, max=100),
        class_name="progress-bar",
    )
    failed = rx.el.p("This game could not be graded. You can still replay it.", role="alert")
    return rx.cond(percent == FAILED, failed, bar)
