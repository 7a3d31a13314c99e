"""Text that changes. It must go through `text`, or a page translator would freeze it."""

from typing import Any

import reflex as rx

from battleship_app.web.components.scripts import Scripted

_SCRIPT = "$/public/scripts/text.js"

UNTRANSLATED = {"translate": "no"}
"""For `custom_attrs`. As a keyword, Reflex would take `translate` for the CSS property."""


class _Text(Scripted):
    library = _SCRIPT
    tag = "Text"
    alias = "ChangingText"

    value: rx.Var[Any]


class _Names(Scripted):
    library = _SCRIPT
    tag = "Names"

    names: rx.Var[list[str]]


def text(value: Any, **props: Any) -> rx.Component:
    """A span with a text, a number or a Line. A component is returned as it is."""
    if isinstance(value, rx.Component):
        return value
    return _Text.create(value=value, **props)


def verbatim(value: Any, **props: Any) -> rx.Component:
    """A span that is not translated: a name, a code or a figure."""
    attributes = props.pop("custom_attrs", {}) | UNTRANSLATED
    return text(value, custom_attrs=attributes, **props)


def with_names(names: Any, *content: rx.Component | None) -> rx.Component:
    """Wherever these names stand in a `text` of the content, they are not translated."""
    return _Names.create(*content, names=names)
