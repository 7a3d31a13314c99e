"""Who is waiting for an opponent, each with a button to join them."""

import reflex as rx

from battleship_app.components.avatar import avatar
from battleship_app.components.controls import link_button
from battleship_app.components.social.player_actions import name_with_actions
from battleship_app.components.text import text
from battleship_app.presenters.public_profile import ProfileData
from battleship_app.presenters.waiting_players import WaitingRow
from battleship_app.states.waiting_players import WaitingPlayersState

ANYONE_WAITS = WaitingPlayersState.waiting_players.bool()


def waiting_players() -> rx.Component:
    listed = rx.el.section(
        rx.el.h2("Looking for a game"),
        rx.el.ul(rx.foreach(WaitingPlayersState.waiting_players, _row), class_name="people"),
        class_name="card waiting-players",
    )
    return rx.cond(ANYONE_WAITS, listed)


def _row(row: rx.vars.ObjectVar[WaitingRow]) -> rx.Component:
    face = row.face.to(ProfileData)
    return rx.el.li(
        avatar(face),
        rx.el.div(name_with_actions(face), rx.el.small(text(row.terms))),
        link_button("Join", row.url, kind="primary", title=f"Play against {face.name}"),
        data_waiting=face.name,
        key=f"{face.id} {row.url}",
    )
