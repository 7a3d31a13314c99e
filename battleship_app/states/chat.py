"""The sidebar of an online game, and the one handler that sends any message."""

import reflex as rx

from battleship_app.errors import Refusal
from battleship_app.presenters import online_sidebar
from battleship_app.presenters.messages import Message
from battleship_app.services.online.game_chat import GameChat
from battleship_app.services.runtime.runtime import service
from battleship_app.services.social.direct_messages import DirectMessages
from battleship_app.states.page import PageState, server_only, watching
from battleship_app.states.social import SocialState
from battleship_app.storage.public_profile import ProfileData


class ChatState(PageState):
    opponent_is_here: rx.Field[bool] = rx.field(False)
    profiles: rx.Field[list[ProfileData]] = rx.field(default_factory=list)
    opponent_id: rx.Field[str] = rx.field("")
    """Empty for a guest."""
    muted: rx.Field[bool] = rx.field(False)
    messages: rx.Field[list[Message]] = rx.field(default_factory=list)
    received: rx.Field[list[int]] = rx.field(default_factory=list)
    """The ids of the opponent's messages."""

    @rx.event(background=True)
    @server_only
    async def watch(self, match_id: str) -> None:
        async with watching(service(GameChat).watch, self._tab(), match_id) as chats:
            async for chat in chats:
                if not isinstance(chat, Refusal):  # GameState.watch shows the cause
                    async with self:
                        self._update(
                            opponent_is_here=chat.opponent_is_here,
                            profiles=online_sidebar.profiles(chat, self._server()),
                            opponent_id=chat.opponent_account,
                            muted=chat.muted,
                            messages=online_sidebar.chat_messages(chat),
                            received=[line.id for line in chat.chat if not line.own],
                        )

    @rx.event
    async def send_message(self, match_id: str, form: dict[str, str], friend_id: str = "") -> None:
        """To a match's chat, or with an empty `match_id`, to a friend."""
        text = form.get("message", "")
        with self._refusing():
            if match_id and friend_id:
                raise Refusal("A message goes to a game or to a friend, not to both.")
            if friend_id:
                await service(DirectMessages).send(self._tab(), friend_id, text)
                (await self.get_state(SocialState))._show_latest_messages()
            else:
                await service(GameChat).say(self._tab(), match_id, text)

    @rx.event
    async def mute_chat(self, match_id: str, muted: bool) -> None:
        with self._refusing():
            await service(GameChat).mute(self._tab(), match_id, muted)
