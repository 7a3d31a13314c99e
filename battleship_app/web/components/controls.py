"""Buttons and dialogs. dialogs.js opens and closes the dialogs."""

from typing import Any

import reflex as rx

from battleship_app.web.components.scripts import Scripted
from battleship_app.web.components.text import text


class ActionButton(rx.el.Button):
    """It has `data-pending` until the server has answered its event. See outbox.js."""

    library = "$/public/scripts/pending.js"
    tag = "Button"
    alias = "ActionButton"


class _DialogWait(Scripted):
    library = "$/public/scripts/dialogs.js"
    tag = "DialogWait"


class Disclosure(Scripted):
    """A button with `aria-expanded`, by which the stylesheet shows what it controls."""

    library = "$/public/scripts/disclosure.js"
    tag = "Disclosure"

    opens_when: rx.Var[bool]
    closes_after: rx.Var[int]
    scrolls_to_part: rx.Var[bool]
    is_popup: rx.Var[bool]
    """A popup also closes on Escape, on a click outside it, or in its `data_closes_popup`."""


def button(label: Any, *, kind: str = "plain", **props: Any) -> rx.Component:
    """`kind` is plain, quiet, small, primary or danger."""
    props.setdefault("type", "button")
    return ActionButton.create(text(label), class_name=f"button button-{kind}", **props)


def link_button(label: Any, href: Any, *, kind: Any = "plain", **props: Any) -> rx.Component:
    return rx.el.a(text(label), href=href, class_name=f"button button-{kind}", **props)


def disclosure(label: Any, controls: str, **props: Any) -> rx.Component:
    return Disclosure.create(
        text(label), aria_controls=controls, class_name="button button-link", **props
    )


def menu(*content: rx.Component | None) -> rx.Component:
    """The header's buttons. In a small window they move behind one."""
    return rx.fragment(
        Disclosure.create(
            is_popup=True,
            aria_label="Menu",
            aria_controls="menu",
            class_name="button button-icon menu-button",
        ),
        rx.el.div(
            *content, class_name="tool-buttons", data_closes_popup=True, custom_attrs={"id": "menu"}
        ),
    )


def badge(count: Any, **props: Any) -> rx.Component:
    return rx.cond(
        count,
        rx.el.span(
            text(count),
            rx.el.span(" unread", class_name="visually-hidden"),
            class_name="badge",
            **props,
        ),
    )


def dialog(name: str, title: Any, *content: rx.Component, key: Any = None) -> rx.Component:
    """A modal that a button with `data_opens=name` opens."""
    return rx.el.dialog(
        rx.el.h2(text(title), custom_attrs={"id": f"{name}-title"}),
        *content,
        _DialogWait.create(),
        aria_labelledby=f"{name}-title",
        data_dialog=name,
        class_name="dialog",
        key=key,
    )


def actions(*buttons: rx.Component | None) -> rx.Component:
    return rx.el.div(*buttons, class_name="actions")


def cancel_button() -> rx.Component:
    """Closing a dialog that has one withdraws its action, if that is still pending."""
    return button("Cancel", data_closes=True, data_cancels=True)


def question(name: str, title: Any, detail: Any, *, confirm: str, on_confirm: Any) -> rx.Component:
    """A confirmation dialog for something that cannot be undone. Cancel has the focus.

    It closes if `detail` changes while it is open, as when the turn passes.
    """
    return dialog(
        name,
        title,
        rx.el.p(text(detail)),
        actions(
            cancel_button(),
            button(confirm, kind="danger", data_closes=True, on_click=on_confirm),
        ),
        key=detail,
    )
