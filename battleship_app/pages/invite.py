"""The invite page, for its sender and for whoever opens the link."""

from typing import Any

import reflex as rx

from battleship_app.components.controls import actions, button, link_button
from battleship_app.components.fields import (
    TYPING_PAUSE_MS,
    ShareButton,
    choice_field,
    copyable,
    how_to_join,
    text_field,
)
from battleship_app.components.frame import frame, heading
from battleship_app.components.social.player_actions import actions_at
from battleship_app.components.text import text, verbatim, with_names
from battleship_app.pages.missing import missing
from battleship_app.presenters.attendance import IF_ACCEPTED
from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.services.accounts.reports import Place
from battleship_app.services.play.matches import LONGEST_PLAYER_NAME
from battleship_app.states.invite import InviteState


def invite_page() -> rx.Component:
    page = rx.match(
        InviteState.stage,
        ("queue", _for_sender()),
        ("invite", _invitation()),
        ("missing", missing("No such invite", InviteState.why_missing)),
        rx.fragment(),
    )
    return with_names([InviteState.host], frame(rx.cond(rx.State.is_hydrated, rx.fragment(page))))


def _for_sender() -> rx.Component:
    link = rx.cond(InviteState.network_link, InviteState.network_link, InviteState.link)
    own_nickname = _nickname(
        rx.el.p(text(f"Your nickname is {InviteState.host}.")),
        on_change=InviteState.set_nickname.debounce(TYPING_PAUSE_MS).temporal,
    )
    contest = rx.el.p(
        "Never free at the same time? ",
        rx.el.a("Make a contest", href=InviteState.contest_url),
        ": each of you hunts the same fleet, whenever you like.",
    )
    sending = rx.el.div(
        copyable("Invite link", "link", InviteState.link),
        rx.cond(
            InviteState.network_link,
            copyable("From another device on your network", "nearby", InviteState.network_link),
        ),
        ShareButton.create(
            "Share", text=f"Play me: {link}", label="The invite as text", class_name="button"
        ),
        own_nickname,
        rx.el.p(
            "They need no account. You can leave this page: the game begins when you are both here."
        ),
        rx.cond(InviteState.contest_url, contest),
    )
    return rx.el.div(
        heading("Send this link to a friend"),
        rx.el.p(text(InviteState.terms)),
        sending,
        rx.cond(
            InviteState.short_code,
            how_to_join(InviteState.join_address, InviteState.qr_code, InviteState.short_code),
        ),
        rx.el.footer(
            button("Return to menu", on_click=InviteState.withdraw_invite.temporal),
            rx.el.small("That withdraws the invite. Otherwise it lasts for a day."),
        ),
        class_name="card narrow-card inviting",
        data_phase="queue",
        data_screen="inviting",
    )


def _nickname(drawn: rx.Component, **props: Any) -> rx.Component:
    """A guest's. `drawn` stands in for the field on a site that draws nicknames."""
    field = text_field(
        "Nickname",
        "nickname",
        default_value=InviteState.nickname,
        max_length=LONGEST_PLAYER_NAME,
        placeholder="Optional",
        **props,
    )
    return rx.cond(~InviteState.username.bool(), rx.cond(InviteState.may_type_names, field, drawn))


def _invitation() -> rx.Component:
    return rx.el.form(
        rx.el.div(
            heading(rx.el.em(verbatim(InviteState.host)), " invites you to play"),
            actions_at(Place.INVITE, InviteState.long_code, InviteState.host, InviteState.host_id),
            class_name="with-actions",
        ),
        rx.el.p(text(InviteState.terms)),
        *(
            rx.cond(
                InviteState.invited_to == kind,
                choice_field("placement", choice, InviteState.placement),
            )
            for kind, presenter in PRESENTERS.items()
            if (choice := presenter.choices.get("placement"))
        ),
        _nickname(rx.el.p("You will be given a nickname.")),
        rx.el.p(
            rx.cond(InviteState.host_is_away, text(f"{InviteState.host} is away. {IF_ACCEPTED}")),
            aria_live="polite",
            class_name="attendance",
        ),
        actions(
            button("Accept", kind="primary", type="submit"),
            link_button("Return to menu", "/"),
        ),
        on_submit=InviteState.accept_invite.temporal,
        class_name="card narrow-card",
        data_phase="invite",
        data_screen="invite",
    )
