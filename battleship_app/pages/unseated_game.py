"""What an online game's page shows until both players are there."""

import reflex as rx
from reflex.event import passthrough_event_spec

from battleship_app.components.controls import actions, button, link_button
from battleship_app.components.effects import sound
from battleship_app.components.frame import heading
from battleship_app.components.scripts import Scripted
from battleship_app.components.text import text
from battleship_app.components.timers import Until
from battleship_app.pages.online_sidebar import opponent_actions
from battleship_app.states.game import GameState
from battleship_app.states.pending_games import PendingGamesState
from battleship_app.states.seating import SeatingState


class _Attendance(Scripted):
    """Renders nothing. Calls `on_change` with whether the player is there, at once too."""

    library = "$/public/scripts/attendance.js"
    tag = "Attendance"

    on_change: rx.EventHandler[passthrough_event_spec(bool)]


def unseated_game() -> rx.Component:
    match_id, key = GameState.match_id, SeatingState.attendance_key
    lapses = rx.el.small(
        "The game lapses ", Until.create(seconds=SeatingState.lapses_in), text(".")
    )
    attendance = _Attendance.create(on_change=SeatingState.set_there(match_id).temporal, key=key)
    return rx.el.div(
        rx.el.div(class_name="sonar is-sweeping", aria_hidden="true"),
        rx.el.div(heading(text(GameState.headline)), opponent_actions(), class_name="with-actions"),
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
