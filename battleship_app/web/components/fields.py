"""Form fields, whose values the browser holds until they are sent, and ways to share a link."""

import json
from collections.abc import Callable
from itertools import starmap
from typing import Any

import reflex as rx

from battleship_app.web.choices import Choice, Option, Reach
from battleship_app.web.components.scripts import Scripted
from battleship_app.web.components.text import UNTRANSLATED, verbatim

TYPING_PAUSE_MS = 250


class _CopyButton(Scripted):
    library = "$/public/scripts/sharing.js"
    tag = "CopyButton"


class ShareButton(Scripted):
    """Opens the share sheet with `text`, and by default has a *Copy* button beside it."""

    library = "$/public/scripts/sharing.js"
    tag = "ShareButton"

    text: rx.Var[str]
    label: rx.Var[str]
    """The label of the field that shows the text once it is copied."""
    with_copy: rx.Var[bool]


def text_field(label: str, name: str, **props: Any) -> rx.Component:
    props.setdefault("auto_complete", "off")
    if props.keys() & {"value", "default_value"}:  # a name, an address or a link
        props["custom_attrs"] = props.get("custom_attrs", {}) | UNTRANSLATED
    return rx.el.label(
        rx.el.span(label),
        rx.el.input(name=name, **props),
        class_name="field",
        data_field=name,
    )


def choice_field(
    name: str,
    choice: Choice,
    chosen: rx.Var[str],
    picture: Callable[[str], rx.Component] | None = None,
    **props: Any,
) -> rx.Component:
    """A row of radio buttons. The stylesheet shows the hint of the one that is chosen."""

    def radio(value: str, option: Option) -> rx.Component:
        hint_id = f"hint-{name}-{value}"
        return rx.el.div(
            rx.el.label(
                rx.el.input(
                    type="radio",
                    name=name,
                    value=value,
                    default_checked=chosen == value,
                    aria_describedby=hint_id if option.hint else None,
                    data_default=value == choice.default,
                    data_implies=json.dumps(option.implies) if option.implies else None,
                ),
                rx.el.span(picture(value), aria_hidden="true") if picture else None,
                option.label,
            ),
            rx.el.small(option.hint, custom_attrs={"id": hint_id}) if option.hint else None,
            data_unrated=True if option.reach < Reach.QUEUE else None,
        )

    return rx.el.div(
        rx.el.span(choice.label, aria_hidden="true"),
        rx.el.div(
            *starmap(radio, choice.options.items()), role="radiogroup", aria_label=choice.label
        ),
        class_name="choice choice-of-pictures" if picture else "choice",
        data_field=name,
        **props,
    )


def select_field(choice: Choice, chosen: rx.Var[str], on_change: Any, reach: Reach) -> rx.Component:
    options = (
        rx.el.option(each.label, value=value)
        for value, each in choice.options.items()
        if each.reach >= reach
    )
    return rx.el.label(
        rx.el.span(choice.label),
        rx.el.select(*options, value=chosen, on_change=on_change, aria_label=choice.label),
        class_name="field",
    )


def list_field(label: str, options: Any, prompt: str = "", **props: Any) -> rx.Component:
    """A select whose options come from a State, each as a value and a name.

    With a `prompt`, none is chosen at first, and one must be.
    """

    def option(each: Any) -> rx.Component:
        return rx.el.option(each[1], value=each[0], key=each[0], custom_attrs={**UNTRANSLATED})

    first = rx.el.option(prompt, value="") if prompt else None
    listed = rx.foreach(options.to(list[list[str]]), option)
    return rx.el.label(
        rx.el.span(label),
        rx.el.select(first, listed, aria_label=label, required=bool(prompt), **props),
        class_name="field",
    )


def copyable(label: str, name: str, link: Any) -> rx.Component:
    return rx.el.div(
        text_field(label, name, value=link, read_only=True),
        _CopyButton.create(class_name="button button-primary"),
        class_name="copyable",
    )


def how_to_join(address: Any, qr_code: Any, code: Any, *more: rx.Component) -> rx.Component:
    """A link's QR code, and the short code that leads to the same place."""
    return rx.el.section(
        rx.el.p("Scan this, or go to ", rx.el.b(verbatim(address))),
        rx.el.img(src=qr_code, alt="The link as a QR code"),
        verbatim(code, class_name="join-code", data_code=code),
        *more,
        class_name="card how-to-join",
        aria_label="How to join",
    )
