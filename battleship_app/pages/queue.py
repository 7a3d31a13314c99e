"""The matchmaking queue's page."""

import reflex as rx

from battleship_app.components.controls import actions, button
from battleship_app.components.frame import frame, heading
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
        button("Return to menu", on_click=QueueState.leave_queue("menu").temporal),
        After.create(
            rx.el.p("Nobody else is waiting just now."),
            actions(
                button(
                    "Invite a friend",
                    kind="primary",
                    on_click=QueueState.leave_queue("invite").temporal,
                ),
                button("Play the computer", on_click=QueueState.leave_queue("computer").temporal),
            ),
            seconds=(LONELY_AFTER_SECONDS - QueueState.waited).to(float),
        ),
        class_name="card narrow-card waiting-room",
        data_phase="queue",
        data_screen="queue",
    )
    return frame(rx.cond(rx.State.is_hydrated & QueueState.queued, page))
