"""Beside an online game: whether the opponent is there, and the chat."""

from typing import TypedDict

import reflex as rx

from battleship_app.errors import Refusal
from battleship_app.presenters.public_profile import ProfileData, no_profile, profile_data
from battleship_app.services.container import services
from battleship_app.services.online.game_chat import LONGEST_MESSAGE
from battleship_app.states.page import PageState
from battleship_app.states.watching import watching

PASTE_ROOM = 4
"""A field takes this many times a message, so that one too long can be cut down there."""


class Message(TypedDict):
    id: int
    name: str
    own: bool
    text: str
    at: float


def refused_text(text: str, last_given: str, longest: int) -> str:
    """A refused message, for its field. That notices only a change, so the same words differ."""
    text = text.strip()[: PASTE_ROOM * longest]
    return f"{text} " if text == last_given else text


class ChatState(PageState):
    opponent_is_here: rx.Field[bool] = rx.field(False)
    faces: rx.Field[list[ProfileData]] = rx.field(default_factory=list)
    muted: rx.Field[bool] = rx.field(False)
    messages: rx.Field[list[Message]] = rx.field(default_factory=list)
    unsent: rx.Field[str] = rx.field("")
    """A message that was refused goes back into its field."""

    @rx.event(background=True)
    async def watch(self, match_id: str) -> None:
        async with watching(services().game_chat.watch, self._tab(), match_id) as tables:
            async for table in tables:
                if not isinstance(table, Refusal):  # the game's own watcher says why
                    async with self:
                        self._update(
                            opponent_is_here=table.opponent_is_here,
                            faces=[
                                profile_data(each, self._server()) if each else no_profile()
                                for each in table.portraits
                            ],
                            muted=table.muted,
                            messages=[Message(**vars(said), at=0) for said in table.chat],
                        )

    @rx.event
    async def send_message(self, match_id: str, form: dict[str, str]) -> None:
        text = form.get("message", "")
        try:
            await services().game_chat.say(self._tab(), match_id, text)
            self._update(unsent="")
            self._accept()
        except Refusal as refusal:
            self.unsent = refused_text(text, self.unsent, LONGEST_MESSAGE)
            self._refuse(refusal)

    @rx.event
    async def mute_chat(self, match_id: str, muted: bool) -> None:
        with self._refusing():
            await services().game_chat.mute(self._tab(), match_id, muted)
