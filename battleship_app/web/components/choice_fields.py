"""A form's choices as they stand in the browser. choices.js keeps them, in the URL too."""

from collections.abc import Callable, Mapping
from typing import Any

import reflex as rx

from battleship_app.web.choices import Choice
from battleship_app.web.components.fields import choice_field
from battleship_app.web.components.scripts import from_hook

SCRIPT = "$/public/scripts/choices.js"
# Changed in the browser: during a round trip, a quick click would hit the old game's choices.
CHANGED = from_hook("changedChoices", SCRIPT).to(dict[str, str])

Chosen = Callable[[str], rx.Var[str]]
"""Gives a choice's value now, by its name."""


def value_now(name: str, choice: Choice, at_first: Any) -> rx.Var[str]:
    """The value that the player has picked, if this game offers it, and otherwise `at_first`."""
    offered = rx.Var.create(list(choice.options)).contains(CHANGED[name])
    is_changed = offered if choice.options else CHANGED.contains(name)
    return rx.cond(is_changed, CHANGED[name], at_first).to(str)


def choice_fields(
    choices: Mapping[str, Choice], chosen: Chosen, editor: Callable[[Chosen], rx.Component]
) -> list[rx.Component]:
    """A field for each choice. Those with `has_own_field` share one editor, drawn once."""
    edited = [name for name, choice in choices.items() if choice.has_own_field]
    return [
        editor(chosen) if choice.has_own_field else choice_field(name, choice, chosen(name))
        for name, choice in choices.items()
        if name not in edited[1:]
    ]
