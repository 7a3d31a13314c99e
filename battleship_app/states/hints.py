"""The advice that a game against the computer shows while its hints are on."""

from typing import Any

import reflex as rx

from battleship_app.errors import Refusal
from battleship_app.services.play.hints import LiveHints
from battleship_app.services.runtime.runtime import service
from battleship_app.states.page import PageState, server_only, watching


class HintsState(PageState):
    hint: rx.Field[dict[str, Any]] = rx.field(default_factory=dict)
    """In the analyst's own format, which the game's board draws."""

    @rx.event(background=True)
    @server_only
    async def watch(self, match_id: str) -> None:
        async with watching(service(LiveHints).watch, self._tab(), match_id) as hints:
            async for hint in hints:
                if not isinstance(hint, Refusal):  # the game's own watcher says why
                    async with self:
                        self._update(hint=hint or {})
