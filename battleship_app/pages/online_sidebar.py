"""The sidebar of an online game, bound to its States. In a small window it is a popover."""

from typing import Any

import reflex as rx

from battleship_app.components.controls import badge, button
from battleship_app.components.conversation import UnsentMessages, composer, message
from battleship_app.components.effects import on_rise, sound
from battleship_app.components.online_sidebar import ReadMarker, chat, players, unread_chat
from battleship_app.components.scripts import connection_lost
from battleship_app.components.social.player_actions import actions_at
from battleship_app.components.text import text, verbatim
from battleship_app.services.accounts.reports import Place
from battleship_app.services.online.game_chat import LONGEST_MESSAGE
from battleship_app.states.chat import ChatState
from battleship_app.states.game import GameState
from battleship_app.states.players import PlayersState

_TOGGLE = {"popoverTarget": "online-sidebar"}  # copied for each use, since Reflex adds to it
_HAS_LOADED = ChatState.profiles.bool()
OPPONENT_IS_AWAY = _HAS_LOADED & ~ChatState.opponent_is_here & ~connection_lost


def online_sidebar() -> rx.Component:
    return rx.fragment(_sidebar(), rx.cond(_HAS_LOADED, _preview()))


def chat_button() -> rx.Component:
    """With a sign if the opponent is away. Both show only where the sidebar has no room."""
    label = rx.cond(GameState.chat_is_on, "Chat", "Players")
    return rx.fragment(
        rx.cond(OPPONENT_IS_AWAY, text("Opponent away", class_name="away-sign")),
        rx.el.button(
            text(label),
            rx.el.span(badge(unread_chat), custom_attrs={"id": "chat-count"}),
            type="button",
            aria_label=label,
            aria_describedby="chat-count",
            class_name="button button-plain chat-button",
            data_unread=unread_chat,
            custom_attrs={**_TOGGLE},
        ),
    )


def opponent_actions(message_id: Any = None) -> rx.Component:
    return actions_at(
        Place.GAME, GameState.match_id, GameState.opponent, ChatState.opponent_id, message_id
    )


def _preview() -> rx.Component:
    last = ChatState.messages[-1]
    shown = rx.el.p(
        rx.el.bdi(verbatim(last["name"])),
        " ",
        rx.el.bdi(text(last["text"])),
        class_name="chat-preview",
        aria_live="polite",
    )
    newest = rx.cond(ChatState.received, ChatState.received[-1], 0)
    return on_rise(
        newest, rx.cond(unread_chat & ChatState.messages.bool(), shown), sound("message")
    )


def _sidebar() -> rx.Component:
    match_id = GameState.match_id
    in_battle = GameState.begun & (GameState.phase != "over")
    message_form = rx.cond(
        GameState.username,
        composer(
            GameState.opponent,
            LONGEST_MESSAGE,
            lambda form: ChatState.send_message(match_id, form).temporal,
        ),
        rx.el.p(rx.el.a("Log in", href=GameState.login_url), " to chat."),
    )
    return rx.el.aside(
        players(
            PlayersState.cards,
            ChatState.profiles,
            rx.cond(in_battle, GameState.seat, 0),
            ChatState.opponent_is_here,
            opponent_actions(),
        ),
        rx.cond(
            GameState.chat_is_on,
            chat(
                ChatState.messages,
                ChatState.muted,
                message_form,
                on_mute=ChatState.mute_chat(match_id, ~ChatState.muted).temporal,
                unsent=UnsentMessages.create(recipient=GameState.opponent, author=GameState.player),
                line=lambda said: message(said, opponent_actions(said.id)),
            ),
        ),
        ReadMarker.create(received=ChatState.received),
        button("Back to the game", data_closes_sidebar=True, custom_attrs={**_TOGGLE}),
        class_name="online-sidebar",
        custom_attrs={"id": "online-sidebar", "popover": "auto"},
    )
