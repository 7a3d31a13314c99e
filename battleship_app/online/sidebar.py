"""The sidebar of an online game: its two players and their chat. In a small window, a popup."""

from typing import Any, ClassVar, TypedDict

import reflex as rx

from battleship_app.accounts.player_actions import actions_at, avatar
from battleship_app.accounts.profile_queries import ProfileData, no_profile, profile_data
from battleship_app.accounts.reports.reports import Place
from battleship_app.core.runtime import service
from battleship_app.games.match import Mode
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.online.game_chat import LONGEST_MESSAGE, ChatView, GameChat
from battleship_app.online.ratings.standing_text import rating_text
from battleship_app.play.game_state import IS_LIVE, GameState
from battleship_app.play.wording.end_text import rating_change
from battleship_app.web.components.controls import Disclosure, badge, button
from battleship_app.web.components.conversation import UnsentMessages, composer, log, message
from battleship_app.web.components.effects import on_rise, sound
from battleship_app.web.components.scripts import Scripted, connection_lost, from_hook
from battleship_app.web.components.text import text, verbatim
from battleship_app.web.message_data import Message
from battleship_app.web.page_state import PageState, server_only


class PlayerCard(TypedDict):
    seat: int
    name: str
    own: bool
    rating: str
    change: str


class PlayersState(GameState):
    follows_moves: ClassVar[bool] = False

    cards: rx.Field[list[PlayerCard]] = rx.field(default_factory=list)

    def _draw(self, view: MatchView) -> None:
        if view.mode is Mode.ONLINE:
            self._update(cards=[_card_of(view, seat) for seat in Seat])


def _card_of(view: MatchView, seat: Seat) -> PlayerCard:
    before, after = view.ratings[seat.index]
    return PlayerCard(
        seat=int(seat),
        name=view.name_of(seat),
        own=seat is view.own_seat,
        rating=rating_text(after or before) if before else "",
        change=rating_change(before, after),
    )


class ChatState(PageState):
    opponent_is_here: rx.Field[bool] = rx.field(False)
    profiles: rx.Field[list[ProfileData]] = rx.field(default_factory=list)
    """One for each seat. A guest's is blank."""
    opponent_id: rx.Field[str] = rx.field("")
    """Empty for a guest."""
    muted: rx.Field[bool] = rx.field(False)
    messages: rx.Field[list[Message]] = rx.field(default_factory=list)
    received: rx.Field[list[int]] = rx.field(default_factory=list)
    """The ids of the opponent's messages."""

    @rx.event(background=True)
    @server_only
    async def watch(self, match_id: str) -> None:
        tab = self._tab()
        await self._watch(lambda: service(GameChat).watch(tab, match_id), self._show)

    @rx.event
    async def send_message(self, match_id: str, form: dict[str, str]) -> None:
        with self._refusing():
            await service(GameChat).say(self._tab(), match_id, form.get("message", ""))

    @rx.event
    async def mute_chat(self, match_id: str, muted: bool) -> None:
        with self._refusing():
            await service(GameChat).mute(self._tab(), match_id, muted)

    def _show(self, chat: ChatView) -> None:
        server = self._server()
        self._update(
            opponent_is_here=chat.opponent_is_here,
            profiles=[
                profile_data(each, server) if each else no_profile() for each in chat.profiles
            ],
            opponent_id=chat.opponent_account,
            muted=chat.muted,
            messages=[Message(**vars(line), at=0) for line in chat.chat],
            received=[line.id for line in chat.chat if not line.own],
        )


_SCRIPT = "$/public/scripts/chat.js"

_UNREAD = from_hook("unreadChat", _SCRIPT).to(int)


class _ReadMarker(Scripted):
    """Counts in `_UNREAD` the messages that are received while its parent is out of view."""

    library = _SCRIPT
    tag = "ReadMarker"

    received: rx.Var[list[int]]


_HAS_LOADED = ChatState.profiles.bool()
OPPONENT_IS_AWAY = IS_LIVE & _HAS_LOADED & ~ChatState.opponent_is_here & ~connection_lost
"""Only in a live game. With no clock, the opponent is nearly always away."""


def online_sidebar() -> rx.Component:
    return rx.fragment(_sidebar(), rx.cond(_HAS_LOADED, _preview()))


def chat_button() -> rx.Component:
    """Opens the sidebar, and says if the opponent is away. Shown only in a small window."""
    label = rx.cond(GameState.chat_is_on, "Chat", "Players")
    return rx.fragment(
        rx.cond(OPPONENT_IS_AWAY, text("Opponent away", class_name="away-sign")),
        Disclosure.create(
            text(label),
            rx.el.span(badge(_UNREAD), custom_attrs={"id": "chat-count"}),
            is_popup=True,
            aria_controls="online-sidebar",
            aria_label=label,
            aria_describedby="chat-count",
            class_name="button button-plain chat-button",
            data_unread=_UNREAD,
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
    return on_rise(newest, rx.cond(_UNREAD & ChatState.messages.bool(), shown), sound("message"))


def _sidebar() -> rx.Component:
    return rx.el.aside(
        rx.el.ul(rx.foreach(PlayersState.cards, _card), class_name="players", aria_label="Players"),
        rx.cond(GameState.chat_is_on, _chat()),
        _ReadMarker.create(received=ChatState.received),
        button("Back to the game", data_closes_popup=True),
        class_name="online-sidebar",
        custom_attrs={"id": "online-sidebar"},
    )


def _card(player: rx.vars.ObjectVar[PlayerCard], index: rx.Var[int]) -> rx.Component:
    profile: Any = ChatState.profiles[index.to(int)]
    in_battle = GameState.begun & (GameState.phase != "over")
    is_to_move = player.seat == rx.cond(in_battle, GameState.seat, 0)
    here = player.own | (ChatState.opponent_is_here & ~connection_lost)
    away = rx.cond(connection_lost, "Unknown", "Not connected")
    return rx.el.li(
        rx.cond(profile & profile["id"], avatar(profile)),
        rx.el.strong(text(player.name), rx.cond(~player.own, opponent_actions())),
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
        rx.cond(is_to_move, rx.el.small("To move")),
        data_player=player.seat,
        data_connected=here,
        data_to_act=is_to_move,
    )


def _chat() -> rx.Component:
    match_id, muted = GameState.match_id, ChatState.muted
    message_form = composer(
        GameState.opponent,
        LONGEST_MESSAGE,
        lambda form: ChatState.send_message(match_id, form).temporal,
    )
    log_in = rx.el.p(rx.el.a("Log in", href=GameState.login_url), " to chat.")
    mute = ChatState.mute_chat(match_id, ~muted).temporal
    return rx.el.section(
        rx.el.header(
            rx.el.h2("Chat"), button(rx.cond(muted, "Unmute", "Mute"), kind="quiet", on_click=mute)
        ),
        log(
            "Chat",
            rx.foreach(ChatState.messages, lambda said: message(said, opponent_actions(said.id))),
            UnsentMessages.create(recipient=GameState.opponent, author=GameState.player),
            rx.cond(muted, rx.el.small("Your opponent’s messages are hidden.")),
        ),
        rx.cond(GameState.username, message_form, log_in),
        class_name="chat",
    )
