"""The sidebar of an online game: the two players and their chat."""

from collections.abc import Callable, Sequence
from typing import Any

import reflex as rx

from battleship_app.components.controls import button
from battleship_app.components.conversation import log
from battleship_app.components.scripts import Scripted, connection_lost, from_hook
from battleship_app.components.social.player_actions import avatar
from battleship_app.components.text import text, verbatim
from battleship_app.presenters.messages import Message
from battleship_app.presenters.online_sidebar import PlayerCard

_SCRIPT = "$/public/scripts/chat.js"

unread_chat = from_hook("unreadChat", _SCRIPT).to(int)


class ReadMarker(Scripted):
    """Keeps `unread_chat`: what is received while its parent is out of view is unread."""

    library = _SCRIPT
    tag = "ReadMarker"

    received: rx.Var[list[int]]


def players(
    cards: rx.Var[Sequence[PlayerCard]],
    profiles: Any,
    to_move: rx.Var[int],
    opponent_is_here: rx.Var[bool],
    beside_opponent: rx.Component,
) -> rx.Component:
    def card(player: rx.vars.ObjectVar[PlayerCard], index: rx.Var[int]) -> rx.Component:
        here = player.own | (opponent_is_here & ~connection_lost)
        away = rx.cond(connection_lost, "Unknown", "Not connected")
        return rx.el.li(
            rx.cond(profiles[index] & profiles[index]["id"], avatar(profiles[index])),
            rx.el.strong(
                text(player.name),
                rx.cond(~player.own, beside_opponent) if beside_opponent else None,
            ),
            rx.el.span(
                verbatim(player.rating),
                rx.cond(
                    player.change,
                    rx.el.b(verbatim(f" {player.change}"), data_sign=player.change.to(str)[0]),
                ),
                title="A ? marks a provisional rating",
                data_rating=True,
            ),
            rx.el.small(text(rx.cond(player.own, "You", rx.cond(here, "Connected", away)))),
            rx.cond(player.seat == to_move, rx.el.small("To move")),
            data_player=player.seat,
            data_connected=here,
            data_to_act=player.seat == to_move,
        )

    return rx.el.ul(rx.foreach(cards, card), class_name="players", aria_label="Players")


def chat(
    messages: rx.Var[Sequence[Message]],
    muted: rx.Var[bool],
    composer: rx.Component,
    on_mute: Any,
    unsent: rx.Component,
    line: Callable[[rx.vars.ObjectVar[Message]], rx.Component],
) -> rx.Component:
    return rx.el.section(
        rx.el.header(
            rx.el.h2("Chat"),
            button(rx.cond(muted, "Unmute", "Mute"), kind="quiet", on_click=on_mute),
        ),
        log(
            "Chat",
            rx.foreach(messages, line),
            unsent,
            rx.cond(muted, rx.el.small("Your opponent’s messages are hidden.")),
        ),
        composer,
        class_name="chat",
    )
