"""Who is waiting for an opponent, each with a button to join them."""

import reflex as rx

from battleship_app.components.controls import link_button
from battleship_app.components.social.player_actions import avatar, name_with_actions
from battleship_app.components.text import text
from battleship_app.presenters.queued_players import QueuedRow
from battleship_app.states.queued_players import QueuedPlayersState
from battleship_app.storage.public_profile import ProfileData

ANYONE_WAITS = QueuedPlayersState.queued_players.bool()


def queued_players() -> rx.Component:
    listed = rx.el.section(
        rx.el.h2("Looking for a game"),
        rx.el.ul(rx.foreach(QueuedPlayersState.queued_players, _row), class_name="people"),
        class_name="card queued-players",
    )
    return rx.cond(ANYONE_WAITS, listed)


def _row(row: rx.vars.ObjectVar[QueuedRow]) -> rx.Component:
    profile = row.profile.to(ProfileData)
    return rx.el.li(
        avatar(profile),
        rx.el.div(name_with_actions(profile), rx.el.small(text(row.terms))),
        link_button("Join", row.url, kind="primary", title=f"Play against {profile.name}"),
        data_waiting=profile.name,
        key=f"{profile.id} {row.url}",
    )
