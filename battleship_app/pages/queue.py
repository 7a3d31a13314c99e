"""The matchmaking queue's page."""

from typing import Any

import reflex as rx

from battleship_app.components.controls import actions, button
from battleship_app.components.frame import frame, heading
from battleship_app.components.queued_players import ANYONE_WAITS, queued_players
from battleship_app.components.text import text
from battleship_app.components.timers import After, Timer
from battleship_app.states.queue import QueueState

LONELY_AFTER_SECONDS = 10


def queue_page() -> rx.Component:
    page = rx.el.div(
        rx.el.div(class_name="sonar is-sweeping", aria_hidden="true"),
        heading("Looking for an opponent"),
        rx.el.p(text(QueueState.terms)),
        rx.el.p(
            "Waited ",
            Timer.create(seconds=QueueState.waited, pace=1, reading=0, data_clock="waited"),
        ),
        queued_players(),
        rx.cond(~ANYONE_WAITS, _alone()),
        rx.el.p("Keep your place, and be called with a sound when someone comes:"),
        actions(
            _leave("Play the computer", "computer"),
            _leave("Play today’s", "daily"),
            _leave("Choose a game", "lobby"),
        ),
        _leave("Return to menu", "menu", title="This gives up your place"),
        class_name="card narrow-card waiting-room",
        data_phase="queue",
        data_screen="queue",
    )
    return frame(rx.cond(rx.State.is_hydrated & QueueState.queued, page))


def _alone() -> rx.Component:
    return After.create(
        rx.el.p("Nobody else is waiting just now."),
        _leave("Invite a friend", "invite", kind="primary"),
        seconds=(LONELY_AFTER_SECONDS - QueueState.waited).to(float),
    )


def _leave(label: str, instead: str, **props: Any) -> rx.Component:
    return button(label, on_click=QueueState.leave_queue(instead).temporal, **props)
