"""What social adds to every page: the header's buttons, the panel that they open, and dialogs."""

from typing import Any

import reflex as rx

from battleship_app.accounts.account_state import AccountState
from battleship_app.accounts.player_actions import avatar, name_link, player_actions
from battleship_app.accounts.profile_queries import ProfileData
from battleship_app.accounts.reports.report_dialog import ASKED, asked_target, report_dialog
from battleship_app.social.feed_text import Notice
from battleship_app.social.friends_panel import PANEL_PARTS, direct_messages, friends
from battleship_app.social.social_state import SocialState
from battleship_app.web.components.controls import (
    ActionButton,
    actions,
    badge,
    button,
    cancel_button,
    dialog,
    question,
)
from battleship_app.web.components.effects import on_rise, sound
from battleship_app.web.components.text import text, with_names
from battleship_app.web.components.timers import When, WhenSeen
from battleship_app.web.confirmation_state import confirmation

_PANEL = SocialState.panel


def panel_buttons() -> rx.Component:
    return rx.cond(
        AccountState.me["id"],
        rx.el.div(
            _toggle("Notifications", SocialState.news, _PANEL == "notifications"),
            _toggle("Social", SocialState.unread, (_PANEL == "social") | (_PANEL == "chat")),
            on_rise(SocialState.unread, sound("message")),
            class_name="panel-buttons",
        ),
    )


def panel() -> rx.Component:
    """It is not modal, so a game stays playable. panels.js moves the focus, and handles Escape."""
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
                _PANEL, ("notifications", _notifications()), ("chat", direct_messages()), friends()
            ),
            aria_label=title,
            class_name="panel",
            data_panel=_PANEL,
        ),
    )


def page_confirmation() -> rx.Component:
    """While a panel is open, the confirmation is shown in it instead."""
    return rx.cond(~_PANEL.bool(), confirmation(class_name="notice"))


def rename_banner() -> rx.Component:
    name = SocialState.username
    banner = rx.el.div(
        rx.el.strong(with_names([name], text(f"The host has changed your username to {name}."))),
        actions(button("OK", on_click=SocialState.mark_rename_seen.temporal)),
        class_name="banner",
    )
    return rx.cond(SocialState.rename_is_unseen, banner)


def with_listed_names(content: rx.Component) -> rx.Component:
    """Keeps the names that the panels list from being translated, since a refusal may hold one."""
    rows: tuple[Any, ...] = SocialState.friends, SocialState.contacts, SocialState.notices
    friend, contact, notice = (each.map(lambda row: row["profile"]["name"]) for each in rows)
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


def _notifications() -> rx.Component:
    return rx.el.div(
        rx.cond(
            SocialState.notices,
            rx.el.ul(rx.foreach(SocialState.notices, _notice), class_name="people"),
            rx.el.p("Nothing yet. Friend requests and challenges arrive here.", class_name="empty"),
        ),
        WhenSeen.create(
            news=SocialState.news,
            latest=SocialState.notices.to_string(),
            on_seen=SocialState.mark_seen.temporal,
        ),
        class_name="panel-body",
    )


def _notice(notice: rx.vars.ObjectVar[Notice]) -> rx.Component:
    answers = rx.cond(
        notice.kind,
        rx.fragment(*(part.challenge_answer(notice) for part in PANEL_PARTS)),
        actions(
            button(
                "Accept", kind="primary", on_click=SocialState.accept_friend(notice.id).temporal
            ),
            button("Decline", on_click=SocialState.decline_request(notice.id).temporal),
        ),
    )
    return rx.el.li(
        avatar(notice.profile),
        rx.el.div(
            rx.el.p(name_link(notice.profile), " ", text(notice.text)),
            rx.cond(notice.terms, rx.el.small(text(notice.terms))),
            rx.el.small(
                rx.cond(notice.outcome, text(f"{notice.outcome} · ")), When.create(at=notice.at)
            ),
            rx.cond(~notice.outcome.bool(), answers),
        ),
        player_actions(notice.profile),
        data_notice_from=notice.profile.to(ProfileData).name,
        key=notice.id,
    )


def _block_dialog() -> rx.Component:
    block = SocialState.block(ASKED["id"]).temporal
    do_both = SocialState.block_and_report(ASKED["id"], asked_target()).temporal
    return dialog(
        "block",
        f"Block {ASKED['name']}?",
        rx.el.p(
            "Any friendship ends, and neither of you can write to, invite or be paired with the "
            "other. You can unblock them later."
        ),
        rx.el.p(
            "If they were unkind, report them too. The site’s host will see their name, "
            "their picture and a few of your messages to each other."
        ),
        actions(
            cancel_button(),
            button("Block", kind="danger", data_closes=True, on_click=block),
            button("Block and report", kind="danger", data_closes=True, on_click=do_both),
        ),
    )


def questions() -> rx.Component:
    """The dialogs that ask before a player is blocked, removed as a friend or reported."""
    dialogs = with_names(
        [ASKED["name"]],
        _block_dialog(),
        question(
            "remove-friend",
            f"Remove {ASKED['name']} from your friends?",
            "Neither of you can write to the other until you are friends again.",
            confirm="Remove friend",
            on_confirm=SocialState.remove_friend(ASKED["id"]).temporal,
        ),
        report_dialog(),
    )
    # A block or a removal takes away the button that opened its dialog. Changing the key remounts
    # the dialogs, which moves the focus to the heading.
    return rx.el.div(dialogs, key=SocialState.done_number)
