"""The hint for one move, in a game against the computer."""

from typing import Any, ClassVar

import reflex as rx

from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.presenters.protocol import CoachPresenter
from battleship_app.services.play.hints import LiveHints
from battleship_app.services.runtime.runtime import service
from battleship_app.states.game import GameState


class NudgeState(GameState):
    follows_moves: ClassVar[bool] = False

    nudge: rx.Field[dict[str, Any]] = rx.field(default_factory=dict)
    nudged_at: rx.Field[int] = rx.field(-1)
    """The step that it is for. The page shows it at no other."""

    @rx.event
    async def ask_for_nudge(self, match_id: str, step: int) -> None:
        async with self._asking():
            view, nudge = await service(LiveHints).nudge(
                self._tab_showing(match_id), match_id, step
            )
            presenter = PRESENTERS[view.kind]
            assert isinstance(presenter, CoachPresenter)
            await self._show(view)
            self._update(nudge=presenter.nudge(nudge), nudged_at=step)
            self._accept()


IS_NUDGED = (NudgeState.nudged_at == GameState.step) & (GameState.phase == "turn")
