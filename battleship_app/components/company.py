"""Beside an online game: the two players, and their chat."""

from collections.abc import Sequence
from typing import Any

import reflex as rx

from battleship_app.components.controls import button
from battleship_app.components.scripts import connection_lost
from battleship_app.services.company import LONGEST_MESSAGE
from battleship_app.states.chat import Message
from battleship_app.states.players import PlayerCard


def players(
    cards: rx.Var[Sequence[PlayerCard]], to_move: rx.Var[int], opponent_is_here: rx.Var[bool]
) -> rx.Component:
    def card(player: rx.vars.ObjectVar[PlayerCard]) -> rx.Component:
        here = player.own | opponent_is_here
        return rx.el.li(
            rx.el.strong(player.name),
            rx.el.span(
                player.rating,
                rx.cond(player.change, rx.el.b(" ", player.change)),
                title="A ? marks a provisional rating",
                data_rating=True,
            ),
            rx.el.small(rx.cond(player.own, "You", rx.cond(here, "Connected", "Not connected"))),
            rx.cond(player.seat == to_move, rx.el.small("To move")),
            data_player=player.seat,
            data_connected=here,
            data_to_act=player.seat == to_move,
        )

    return rx.el.ul(rx.foreach(cards, card), class_name="players", aria_label="Players")


def chat(
    messages: rx.Var[Sequence[Message]], muted: rx.Var[bool], composer: rx.Component, on_mute: Any
) -> rx.Component:
    return rx.el.section(
        rx.el.header(
            rx.el.h2("Chat"),
            button(rx.cond(muted, "Unmute", "Mute"), kind="quiet", on_click=on_mute),
        ),
        # The outer box is a reversed column, which keeps it scrolled to the newest message.
        rx.el.div(
            rx.el.div(
                rx.foreach(messages, _message),
                rx.cond(muted, rx.el.small("Your opponent’s messages are hidden.")),
            ),
            role="log",
            aria_label="Chat",
            tab_index=0,
        ),
        composer,
        class_name="chat",
    )


def composer(unsent: rx.Var[str], on_send: Any) -> rx.Component:
    return rx.el.form(
        rx.el.input(
            name="message",
            aria_label="Message",
            placeholder="Message",
            max_length=LONGEST_MESSAGE,
            auto_complete="off",
            required=True,
            disabled=connection_lost,
            data_unsent=unsent,
        ),
        button("Send", type="submit"),
        on_submit=on_send,
        reset_on_submit=True,
        class_name="field composer",
    )


def _message(message: rx.vars.ObjectVar[Message]) -> rx.Component:
    return rx.el.p(
        rx.el.bdi(message.name), " ", rx.el.bdi(message.text), data_own=message.own, key=message.id
    )
