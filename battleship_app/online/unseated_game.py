"""What an online game's page shows until both players are there."""

from collections.abc import AsyncGenerator
from typing import Any

import reflex as rx

from battleship_app.core.runtime import service
from battleship_app.core.tokens import new_id
from battleship_app.online.pending_banners import PendingGamesState
from battleship_app.online.pending_text import attendance_note
from battleship_app.online.queue.place_banners import queue_address
from battleship_app.online.seating import Attendance, BackToQueue, Seating
from battleship_app.online.sidebar import opponent_actions
from battleship_app.play.game_state import HEADLINE, GameState
from battleship_app.play.match.matches import Stale
from battleship_app.web.components.controls import actions, button, link_button
from battleship_app.web.components.effects import sound
from battleship_app.web.components.frame import heading
from battleship_app.web.components.text import text
from battleship_app.web.components.timers import InView, Until
from battleship_app.web.page_state import PageState, server_only


class SeatingState(PageState):
    attendance: rx.Field[str] = rx.field("")
    attendance_key: rx.Field[str] = rx.field("")
    """Changes whenever the watcher starts or restarts, which makes the page call `set_there`."""
    lapses_in: rx.Field[int] = rx.field(0)
    is_called: rx.Field[bool] = rx.field(False)

    @rx.event(background=True)
    @server_only
    async def watch(self, match_id: str, opponent: str) -> Any:
        tab = self._tab()
        key = ""

        def start() -> AsyncGenerator[Attendance | BackToQueue, None]:
            nonlocal key
            key = new_id()
            return service(Seating).watch(tab, match_id)

        def show(attendance: Attendance | BackToQueue) -> Any:
            if isinstance(attendance, BackToQueue):
                queue, by_hand, _ = attendance.place
                return rx.redirect(queue_address(queue, by_hand), replace=True)
            self._update(
                attendance=attendance_note(attendance, opponent),
                attendance_key=key,
                lapses_in=round(attendance.seconds_left),
                is_called=attendance.is_called,
            )
            return None

        return await self._watch(start, show)

    @rx.event
    def set_there(self, match_id: str, there: bool) -> None:
        """The page sends this by itself, so unlike a click it leaves any alert in place."""
        if self.attendance_key and match_id == self._address().subject:
            service(Seating).set_there(self._tab(), match_id, there)
        else:
            self._refuse(Stale())


def unseated_game() -> rx.Component:
    match_id, key = GameState.match_id, SeatingState.attendance_key
    lapses = rx.el.small(
        "If it has not begun, it is called off ",
        Until.create(seconds=SeatingState.lapses_in),
        text("."),
    )
    attendance = InView.create(on_change=SeatingState.set_there(match_id).temporal, key=key)
    return rx.el.div(
        rx.el.div(class_name="sonar is-sweeping", aria_hidden="true"),
        rx.el.div(heading(text(HEADLINE)), opponent_actions(), class_name="with-actions"),
        rx.el.p(text(GameState.game_terms)),
        rx.el.p(text(SeatingState.attendance), role="status", class_name="attendance"),
        rx.el.p(
            "No clock runs until you are both here. "
            "Play something else meanwhile: you will be called when they come."
        ),
        actions(
            link_button("Return to menu", "/", kind="primary"),
            button("Cancel game", on_click=PendingGamesState.cancel_unseated(match_id).temporal),
        ),
        rx.cond(key, rx.fragment(lapses, attendance)),
        rx.cond(SeatingState.is_called, sound("call")),
        class_name="card narrow-card waiting-room unseated-game",
        data_phase="waiting",
        data_seat=GameState.seat,
        data_move=0,
        data_screen="waiting game",
    )
