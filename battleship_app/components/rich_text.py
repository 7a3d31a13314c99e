"""Rich text: a line in which some words are coloured or bold."""

from typing import Any

import reflex as rx

from battleship_app.presenters.rich_text import Phrase


def rich_text(line: Any) -> rx.Component:
    return rx.foreach(
        line.to(list[Phrase]), lambda part: rx.el.span(part["text"], data_tone=part["tone"])
    )
