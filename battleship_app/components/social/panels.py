"""The panels' header buttons and shared container. It is not modal, so a game stays playable."""

from typing import Any

import reflex as rx

from battleship_app.components.controls import ActionButton, badge, button
from battleship_app.components.effects import on_rise, sound
from battleship_app.components.social.direct_messages import direct_messages
from battleship_app.components.social.friends import friends
from battleship_app.components.social.notifications import notifications
from battleship_app.components.social.questions import confirmation
from battleship_app.components.text import text, with_names
from battleship_app.states.social import SocialState

_PANEL = SocialState.panel


def panel_buttons() -> rx.Component:
    return rx.cond(
        SocialState.me["id"],
        rx.el.div(
            _toggle("Notifications", SocialState.news, _PANEL == "notifications"),
            _toggle("Social", SocialState.unread, (_PANEL == "social") | (_PANEL == "chat")),
            on_rise(SocialState.unread, sound("message")),
            class_name="panel-buttons",
        ),
    )


def panel() -> rx.Component:
    """panels.js moves the focus in and out, and closes it on Escape."""
    title = rx.cond(_PANEL == "notifications", "Notifications", "Social")
    return rx.cond(
        _PANEL,
        rx.el.aside(
            rx.el.header(
                rx.cond(
                    _PANEL == "chat",
                    button(
                        "Back", kind="quiet", on_click=SocialState.open_panel("social").temporal
                    ),
                ),
                rx.el.h2(text(title), tab_index=-1),
                button("Close", kind="quiet", on_click=SocialState.open_panel("").temporal),
            ),
            confirmation(),
            rx.match(
                _PANEL, ("notifications", notifications()), ("chat", direct_messages()), friends()
            ),
            aria_label=title,
            class_name="panel",
            data_panel=_PANEL,
        ),
    )


def with_listed_names(content: rx.Component) -> rx.Component:
    """A refusal may name any player that a panel lists."""
    rows: tuple[Any, ...] = SocialState.friends, SocialState.contacts, SocialState.notices
    friend, contact, notice = (each.foreach(lambda row: row["profile"]["name"]) for each in rows)
    return with_names(friend + contact + notice, content)


def _toggle(label: str, count: Any, is_open: Any) -> rx.Component:
    name = label.lower()
    next_panel: Any = rx.cond(is_open, "", name)
    return ActionButton.create(
        rx.el.span(label, class_name="panel-toggle-label"),
        rx.el.span(badge(count), aria_live="polite", custom_attrs={"id": f"{name}-count"}),
        type="button",
        aria_label=label,
        aria_describedby=f"{name}-count",
        aria_expanded=is_open,
        title=label,
        class_name="button button-plain panel-toggle",
        data_opener=name,
        data_unread=count,
        on_click=SocialState.open_panel(next_panel).temporal,
    )
