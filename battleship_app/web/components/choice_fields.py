"""A form's choices as they stand in the browser. choices.js keeps them, in the URL too."""

from collections.abc import Callable, Mapping
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

import reflex as rx

from battleship_app.web.choices import Choice
from battleship_app.web.components.controls import disclosure
from battleship_app.web.components.fields import choice_field
from battleship_app.web.components.scripts import from_hook
from battleship_app.web.components.text import text

# Changed in the browser: during a round trip, a quick click would hit the old game's choices.
CHANGED = from_hook("changedChoices", "$/public/scripts/choices.js").to(dict[str, str])

_ALWAYS = rx.Var.create(True)

Chosen = Callable[[str], rx.Var[str]]
"""Gives a choice's value now, by its name."""


class RuleParts(NamedTuple):
    """What a game adds to the fields of its rules."""

    pictures: Mapping[str, Callable[[str], rx.Component]] = {}
    """By a choice's name: draws one of its options."""
    editor: Callable[[Chosen], rx.Component] = lambda _: rx.fragment()
    """Draws the choices that need more than radio buttons, such as a fleet of one's own."""
    shows_editor: Callable[[Chosen], Any] = lambda _: False
    shortcut: Callable[[Chosen], rx.Component] = lambda _: rx.fragment()
    """Offers a rule that takes fewer turns, for a game with no clock."""


def value_now(name: str, choice: Choice, at_first: Any) -> rx.Var[str]:
    """The value that the player has picked, if this game offers it, and otherwise `at_first`."""
    offered = rx.Var.create(list(choice.options)).contains(CHANGED[name])
    is_changed = offered if choice.options else CHANGED.contains(name)
    return rx.cond(is_changed, CHANGED[name], at_first).to(str)


def rules_terms(
    choices: Mapping[str, Choice],
    chosen: Chosen,
    applies: Callable[[str], Any] = lambda _: _ALWAYS,
) -> list[Any]:
    """How the line of rules names each chosen option. Most are empty."""
    return [
        rx.cond(applies(name), rx.Var.create(choice.terms)[chosen(name)], "")
        for name, choice in choices.items()
        if not choice.has_own_field
    ]


def rules_line(
    terms: list[Any], is_open: Any, can_change: Any = True, shortcut: rx.Component | None = None
) -> rx.Component:
    """The rules in one line, with the button that opens the `rules_fields` after it."""
    listed = rx.Var.create(terms).to(list[str]).filter().join(" · ")
    change = disclosure("Change rules", "rules", opens_when=is_open)
    return rx.el.div(
        rx.el.p(text(listed)), shortcut, rx.cond(can_change, change), class_name="rules-line"
    )


def rules_fields(
    choices: Mapping[str, Choice],
    chosen: Chosen,
    parts: RuleParts,
    *after_common: rx.Component,
    applies: Callable[[str], Any] = lambda _: _ALWAYS,
) -> rx.Component:
    """The common choices, and then the rare ones, behind *More* unless one is on.

    A rare one that does not apply is left out, so the form may have it elsewhere.
    """
    edited = [name for name, choice in choices.items() if choice.has_own_field]
    rare = [name for name, choice in choices.items() if choice.is_rare]
    # The edited choices share one editor, which stands in the place of the first.
    common = [name for name in choices if name not in (*rare, *edited[1:])]

    def field(name: str) -> rx.Component:
        if name in edited:
            editor = rx.cond(parts.shows_editor(chosen), parts.editor(chosen))
            return rx.el.div(editor, hidden=~applies(name), class_name="editor-place")
        picture = parts.pictures.get(name)
        return choice_field(name, choices[name], chosen(name), picture, hidden=~applies(name))

    one_is_on = reduce(or_, (applies(name) & _is_on(name, choices, chosen) for name in rare))
    more = disclosure("More", "more-rules", opens_when=one_is_on)
    return rx.el.div(
        *map(field, common),
        *after_common,
        rx.cond(reduce(or_, map(applies, rare)), more),
        rx.el.div(
            *(rx.cond(applies(name), field(name)) for name in rare),
            class_name="more-rules",
            custom_attrs={"id": "more-rules"},
        ),
        class_name="rules",
        custom_attrs={"id": "rules"},
    )


def _is_on(name: str, choices: Mapping[str, Choice], chosen: Chosen) -> Any:
    """Whether it has more than its first option, other than because another choice implies it."""
    is_on = chosen(name) != next(iter(choices[name].options))
    for other, choice in choices.items():
        for value, option in choice.options.items():
            if name in option.implies:
                is_on &= chosen(other) != value
    return is_on


def option_switch(label: str, name: str, value: str, chosen: Chosen, **props: Any) -> rx.Component:
    """A button that picks one option of a choice whose field is out of sight, or takes it back."""
    return rx.el.button(
        label,
        type="button",
        aria_pressed=chosen(name) == value,
        data_picks=f"{name} {value}",
        class_name="button option-switch",
        **props,
    )
