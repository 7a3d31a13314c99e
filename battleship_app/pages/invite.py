"""The invite page, for its sender and for whoever opens the link."""

import reflex as rx

from battleship_app.components.controls import actions, button, link_button
from battleship_app.components.fields import choice_field, copyable
from battleship_app.components.frame import frame, heading
from battleship_app.components.text import text, verbatim, with_names
from battleship_app.pages.missing import missing
from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.states.invite import InviteState


def invite_page() -> rx.Component:
    page = rx.match(
        InviteState.stage,
        ("queue", _waiting()),
        ("invite", _invitation()),
        ("missing", missing("No such invite", InviteState.why_missing)),
        rx.fragment(),
    )
    return with_names([InviteState.host], frame(rx.cond(rx.State.is_hydrated, rx.fragment(page))))


def _waiting() -> rx.Component:
    return rx.el.div(
        rx.el.div(class_name="sonar is-sweeping", aria_hidden="true"),
        heading("Send this link to a friend"),
        rx.el.p(text(InviteState.terms)),
        copyable("Invite link", "link", InviteState.link),
        rx.cond(
            InviteState.network_link,
            copyable("From another device on your network", "nearby", InviteState.network_link),
        ),
        rx.el.p("The game begins as soon as they accept. They need no account."),
        rx.cond(
            InviteState.contest_url,
            rx.el.p(
                "Is your friend not here now? ",
                rx.el.a("Make a contest", href=InviteState.contest_url),
                ": each of you hunts the same fleet, whenever you like.",
            ),
        ),
        button("Return to menu", on_click=InviteState.withdraw_invite.temporal),
        rx.el.small("That withdraws the invite. Otherwise it lasts for a day."),
        class_name="card narrow-card waiting-room",
        data_phase="queue",
        data_screen="inviting",
    )


def _invitation() -> rx.Component:
    return rx.el.form(
        heading(rx.el.em(verbatim(InviteState.host)), " invites you to play"),
        rx.el.p(text(InviteState.terms)),
        *(
            rx.cond(
                InviteState.invited_to == kind,
                choice_field("placement", choice, InviteState.placement),
            )
            for kind, presenter in PRESENTERS.items()
            if (choice := presenter.choices.get("placement"))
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
