"""The end screen's card: the score, and the buttons for what to do next."""

import reflex as rx

from battleship_app.components.controls import actions, button, link_button
from battleship_app.components.scorecard import scorecard
from battleship_app.components.text import text
from battleship_app.pages.online_sidebar import OPPONENT_IS_AWAY
from battleship_app.pages.record import milestones
from battleship_app.presenters.pending_games import IF_ACCEPTED
from battleship_app.presenters.urls import review_url
from battleship_app.states.end import EndState
from battleship_app.states.game import IS_ONLINE, SEEN, GameState
from battleship_app.states.grades import GradesState


def result() -> rx.Component:
    counts = EndState.outcome != "aborted"
    rematch = EndState.rematch(*SEEN).temporal
    offered = rx.el.div(
        rx.el.div(
            rx.el.strong(text(f"{GameState.opponent} offers a rematch"), role="alert"),
            rx.cond(OPPONENT_IS_AWAY, rx.el.small(f"They are away. {IF_ACCEPTED}")),
        ),
        actions(
            button("Accept", kind="primary", on_click=rematch),
            button("Decline", on_click=EndState.decline_rematch(*SEEN).temporal),
        ),
        class_name="banner",
    )
    answer = rx.match(
        EndState.offer,
        ("sent", f"Rematch offered. Waiting for {GameState.opponent}…"),
        ("declined", f"{GameState.opponent} declined the rematch."),
        "",
    )
    player_buttons = rx.fragment(
        button("Rematch", kind="primary", disabled=EndState.offer == "sent", on_click=rematch),
        rx.cond(
            IS_ONLINE,
            button("Return to menu", on_click=EndState.return_to_menu(*SEEN).temporal),
            button("Restart", on_click=rx.redirect(EndState.lobby).temporal),
        ),
    )
    return rx.el.section(
        rx.cond(EndState.offer == "received", offered),
        milestones(),
        rx.cond(
            counts, scorecard(EndState.names, EndState.total, EndState.stats, GradesState.grades)
        ),
        actions(
            rx.cond(
                GameState.spectating, link_button("Return to menu", EndState.lobby), player_buttons
            ),
            rx.cond(
                counts & GameState.moves.bool(),
                link_button("Review game", review_url(f"{GameState.match_id}")),
            ),
        ),
        rx.el.p(text(answer), aria_live="polite"),
        class_name="card result",
        aria_label="Result",
    )
