"""Rich text: a line in which some words are coloured or bold."""

from typing import Any

import reflex as rx

from battleship_app.components.text import text


def rich_text(line: Any) -> rx.Component:
    return text(line)
