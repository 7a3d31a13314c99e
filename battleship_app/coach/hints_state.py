"""The *Hint* button in a game against the computer, and the State behind it."""

from functools import partial
from typing import Any, ClassVar

import reflex as rx

from battleship_app.coach.hints import LiveHints
from battleship_app.coach.review_text import COACH_PRESENTERS
from battleship_app.core.runtime import service
from battleship_app.games.match import Mode
from battleship_app.games.match_view import MatchView
from battleship_app.games.records import Hints
from battleship_app.play.game_state import IN_BATTLE, MY_TURN, SEEN, GameState
from battleship_app.play.match.matches import Matches
from battleship_app.web.components.controls import button
from battleship_app.web.components.text import text
from battleship_app.web.page_state import server_only


class HintsState(GameState):
    follows_moves: ClassVar[bool] = False

    hints_on: rx.Field[bool] = rx.field(False)
    hint: rx.Field[dict[str, Any]] = rx.field(default_factory=dict)
    """What the game's analyst gave, or empty while hints are off."""
    nudge: rx.Field[dict[str, Any]] = rx.field(default_factory=dict)
    nudged_at: rx.Field[int] = rx.field(-1)
    """The step that the nudge is for. The page shows it at no other."""

    @rx.event(background=True)
    @server_only
    async def watch_hints(self, match_id: str) -> None:
        hints = partial(service(LiveHints).watch, self._tab(), match_id)
        await self._watch(hints, lambda hint: self._update(hint=hint or {}))

    @rx.event
    async def switch_hints(self, match_id: str, on: bool) -> None:
        await self._ask(service(Matches).switch_hints, match_id, on)

    @rx.event
    async def ask_for_nudge(self, match_id: str, step: int) -> None:
        async with self._asking():
            tab = self._tab_showing(match_id)
            view, nudge = await service(LiveHints).nudge(tab, match_id, step)
            await self._show(view)
            self._update(nudge=COACH_PRESENTERS[view.kind].nudge(nudge), nudged_at=step)
            self._accept()

    def _draw(self, view: MatchView) -> None:
        self._update(hints_on=view.hints is Hints.ON)
        if self.hints_on:  # they take the nudge's place
            self._update(nudged_at=-1)


IS_NUDGED = (HintsState.nudged_at == GameState.step) & MY_TURN


def start_hints(view: MatchView) -> Any:
    if view.hints is Hints.ON and not view.ending:
        return HintsState.watch_hints(view.match_id)
    return None


def hint_button() -> rx.Component:
    """The first press gives a nudge, the second marks the board, and the third clears it."""
    are_on = HintsState.hints_on
    switch = HintsState.switch_hints(GameState.match_id, ~are_on).temporal
    nudge = rx.cond(MY_TURN, HintsState.ask_for_nudge(*SEEN).temporal, rx.noop())
    hint = button(
        "Hint",
        kind="small",
        title=rx.cond(are_on, "Hide the hints", "With a hint, the game counts as practice"),
        aria_pressed=are_on,
        aria_disabled=~MY_TURN & ~are_on,
        on_click=rx.cond(are_on | IS_NUDGED, switch, nudge),
    )
    return rx.cond(IN_BATTLE & (GameState.mode == Mode.COMPUTER.value), hint)


def nudge_words() -> rx.Component:
    words = rx.cond(IS_NUDGED, text(HintsState.nudge["words"]))
    return rx.el.p(words, class_name="nudge", aria_live="polite")
