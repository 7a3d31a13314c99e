"""The end screen's card: the buttons for what to do next, and then the score."""

import reflex as rx

from battleship_app.play.end_state import EndState
from battleship_app.play.extras import Slot, slot
from battleship_app.play.game_state import IS_ONLINE, SEEN, GameState
from battleship_app.play.wording.protocol import Stat
from battleship_app.web.components.controls import actions, button, link_button
from battleship_app.web.components.text import text, verbatim
from battleship_app.web.urls import review_url

_REMATCH = EndState.rematch(*SEEN).temporal


def rematch_offer() -> rx.Component:
    return rx.el.div(
        rx.el.div(
            rx.el.strong(text(f"{GameState.opponent} offers a rematch"), role="alert"),
            slot(Slot.REMATCH_OFFER),
        ),
        button("Accept", kind="primary", on_click=_REMATCH),
        button("Decline", on_click=EndState.decline_rematch(*SEEN).temporal),
        class_name="prompt",
    )


def result() -> rx.Component:
    counts = EndState.outcome != "aborted"
    answer = rx.match(
        EndState.offer,
        ("sent", f"Rematch offered. Waiting for {GameState.opponent}…"),
        ("declined", f"{GameState.opponent} declined the rematch."),
        "",
    )
    rematch = button(
        "Rematch", kind="primary", disabled=EndState.offer == "sent", on_click=_REMATCH
    )
    withdraw = button("Withdraw", on_click=EndState.decline_rematch(*SEEN).temporal)
    leave = button("Return to menu", on_click=EndState.return_to_menu(*SEEN).temporal)
    player_buttons = rx.fragment(
        rx.cond(~EndState.opponent_is_deleted, rematch),
        rx.cond(
            IS_ONLINE,
            # With no clock, an offer of a rematch stands while its maker is away.
            rx.cond(GameState.at_own_pace, link_button("Return to menu", EndState.lobby), leave),
            button("Restart", on_click=rx.redirect(EndState.lobby).temporal),
        ),
    )
    return rx.el.section(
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
        rx.cond(GameState.at_own_pace & (EndState.offer == "sent"), actions(withdraw)),
        slot(Slot.ABOVE_SCORECARD),
        rx.cond(counts, _scorecard()),
        class_name="card result",
        aria_label="Result",
    )


def _scorecard() -> rx.Component:
    total = EndState.total
    number = total["values"].to(list[str])[0]
    names = rx.foreach(EndState.names, lambda name: rx.el.th(text(name), scope="col"))
    return rx.el.table(
        rx.el.caption(
            rx.el.strong(verbatim(number), data_stat=total["name"]), " ", text(total["label"])
        ),
        rx.el.thead(rx.el.tr(rx.el.td(), names)),
        rx.el.tbody(rx.foreach(EndState.stats, stat_row)),
        slot(Slot.SCORECARD_ROWS),
        class_name="scorecard",
    )


def stat_row(stat: rx.vars.ObjectVar[Stat]) -> rx.Component:
    return rx.el.tr(
        rx.el.th(text(stat["label"]), scope="row"),
        rx.foreach(
            stat["values"].to(list[str]),
            lambda value, index: rx.el.td(
                verbatim(value), data_stat=stat["name"], data_of=index + 1, data_sign=value[0]
            ),
        ),
    )
