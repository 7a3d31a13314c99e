"""Forms that forms.js posts. It puts each error beside its field, and leaves what was typed."""

from typing import Any

import reflex as rx

from battleship_app.components.controls import button
from battleship_app.components.fields import text_field


def account_form(
    action: str, *content: rx.Component, submit: str = "", kind: str = "primary"
) -> rx.Component:
    return rx.el.form(
        *content,
        rx.el.p(role="alert", data_error="form"),
        rx.el.p(aria_live="polite", data_notice=True),
        button(submit, kind=kind, type="submit") if submit else None,
        action=f"/account/{action}",
        method="post",
        no_validate=True,
        data_posts=True,
        class_name="account-form",
    )


def account_field(
    form: str, label: str, name: str, *, fills: str, hint: str = "", **props: Any
) -> rx.Component:
    """`fills` tells a password manager what belongs here."""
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
            **props,
        ),
        rx.el.div(
            rx.el.p(role="alert", data_error=name),
            rx.el.small(hint) if hint else None,
            custom_attrs={"id": note},
        ),
    )


def hidden_field(name: str, value: Any, **props: Any) -> rx.Component:
    """A value that goes with the form, unseen."""
    return rx.el.input(name=name, value=value, read_only=True, hidden=True, **props)
