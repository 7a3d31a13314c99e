"""Account forms, sent by forms.js. Each error appears beside its field, and the input is kept."""

from typing import Any

import reflex as rx

from battleship_app.web.components.controls import actions, button, cancel_button, dialog
from battleship_app.web.components.fields import text_field
from battleship_app.web.components.scripts import Scripted, from_hook
from battleship_app.web.components.text import text

_SCRIPT = "$/public/scripts/forms.js"
# The server's answer to the PostForm that encloses the component which reads these.
_ERRORS = from_hook("formErrors", _SCRIPT).to(dict[str, str])
_NOTICE = from_hook("formNotice", _SCRIPT).to(str)

form_sent = from_hook("formSent", _SCRIPT).to(bool)
"""True once any form has been sent since the page was loaded."""


class PostForm(Scripted):
    """A form that is sent by POST without leaving the page.

    If it holds a dialog, that opens first, and a submit button in it sends the form.
    """

    library = _SCRIPT
    tag = "PostForm"

    action: rx.Var[str]


def form_error(name: str, **props: Any) -> rx.Component:
    """The server's error for the field `name`, or with "form" for the form as a whole."""
    return rx.el.p(_unless_empty(_ERRORS[name]), role="alert", data_error=name, **props)


def account_form(
    action: str,
    *content: rx.Component,
    submit: str = "",
    kind: str = "primary",
    asks: tuple[str, str] | None = None,
) -> rx.Component:
    """`asks` is the title and the detail of a question that comes before the form is sent."""
    confirm = button(submit, kind=kind, type="submit")
    return PostForm.create(
        *content,
        form_error("form"),
        rx.el.p(_unless_empty(_NOTICE), aria_live="polite", data_notice=True),
        button(submit, kind=kind, type="submit") if submit else None,
        dialog(action, asks[0], rx.el.p(asks[1]), actions(cancel_button(), confirm))
        if asks
        else None,
        action=f"/account/{action}",
        class_name="account-form",
    )


def account_field(
    form: str, label: str, name: str, *, fills: str, hint: str = "", **props: Any
) -> rx.Component:
    """`fills` is the autocomplete attribute, which password managers read."""
    note = f"{form}-{name}-note"
    if fills.endswith("password"):
        props["type"] = "password"
    return rx.el.div(
        text_field(
            label,
            name,
            auto_complete=fills,
            auto_capitalize="none",
            spell_check=False,
            required=True,
            aria_describedby=note,
            aria_invalid=_ERRORS.contains(name),
            **props,
        ),
        rx.el.div(
            form_error(name),
            rx.el.small(hint) if hint else None,
            custom_attrs={"id": note},
        ),
    )


def hidden_field(name: str, value: Any, **props: Any) -> rx.Component:
    """A value that is sent with the form, but not shown."""
    return rx.el.input(name=name, value=value, read_only=True, hidden=True, **props)


def _unless_empty(words: rx.Var[str]) -> rx.Component:
    """The stylesheet hides a line that has no child."""
    return rx.cond(words, text(words))
