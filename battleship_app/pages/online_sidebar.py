"""The sidebar of an online game, bound to its States."""

import reflex as rx

from battleship_app.components.conversation import UnsentMessages, composer
from battleship_app.components.online_sidebar import chat, players
from battleship_app.services.online.game_chat import LONGEST_MESSAGE
from battleship_app.states.chat import ChatState
from battleship_app.states.game import GameState
from battleship_app.states.players import PlayersState


def online_sidebar() -> rx.Component:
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
            ChatState.faces,
            rx.cond(in_battle, GameState.seat, 0),
            ChatState.opponent_is_here,
        ),
        chat(
            ChatState.messages,
            ChatState.muted,
            message_form,
            on_mute=ChatState.mute_chat(match_id, ~ChatState.muted).temporal,
            unsent=UnsentMessages.create(recipient=GameState.opponent, author=GameState.player),
        ),
        class_name="online-sidebar",
    )
