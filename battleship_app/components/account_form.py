"""Account forms, sent by forms.js. Each error appears beside its field, and the input is kept."""

from typing import Any

import reflex as rx

from battleship_app.components.controls import button
from battleship_app.components.fields import text_field
from battleship_app.components.scripts import Scripted, from_hook

_SCRIPT = "$/public/scripts/forms.js"
# Both are those of the enclosing PostForm.
_ERRORS = from_hook("formErrors", _SCRIPT).to(dict[str, str])
_NOTICE = from_hook("formNotice", _SCRIPT).to(str)


class PostForm(Scripted):
    """A form that is sent by POST without leaving the page."""

    library = _SCRIPT
    tag = "PostForm"

    action: rx.Var[str]


def form_error(name: str, **props: Any) -> rx.Component:
    """The server's error for the field `name`, or with "form" for the form as a whole."""
    return rx.el.p(_ERRORS[name], role="alert", data_error=name, **props)


def account_form(
    action: str, *content: rx.Component, submit: str = "", kind: str = "primary"
) -> rx.Component:
    return PostForm.create(
        *content,
        form_error("form"),
        rx.el.p(_NOTICE, aria_live="polite", data_notice=True),
        button(submit, kind=kind, type="submit") if submit else None,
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
