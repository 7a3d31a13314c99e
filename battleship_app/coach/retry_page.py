"""Retrying a game's mistakes: one position at a time, with the verdict on each answer."""

from typing import Any

import reflex as rx

from battleship_app.coach.retry_state import RetryState
from battleship_app.coach.retry_text import RetryPage
from battleship_app.coach.review_page import REVIEW_PARTS
from battleship_app.play.page_parts import for_kind
from battleship_app.web.components.controls import actions, button, link_button
from battleship_app.web.components.frame import frame, heading, notice
from battleship_app.web.components.text import text, with_names
from battleship_app.web.missing_page import missing

_PAGE: Any = RetryState.retry.to(RetryPage)


def retry_page() -> rx.Component:
    none = RetryState.no_retry
    shown = rx.cond(
        _PAGE.stage,
        with_names(_PAGE.names, _retry()),
        rx.cond(none["title"], missing(none["title"], none["why"])),
    )
    back = rx.cond(_PAGE.stage, link_button("Back to the review", _PAGE.review_url))
    return frame(
        rx.cond(rx.State.is_hydrated, shown),
        tools=(back,),
        account=False,
        with_offer=False,
        with_notice=~_PAGE.stage.bool(),
    )


def _retry() -> rx.Component:
    results = rx.foreach(_PAGE.results, lambda result: rx.el.i(data_result=result))
    return rx.el.div(
        rx.el.section(
            rx.el.div(
                text(_PAGE.counter),
                rx.el.div(results, aria_hidden="true"),
                class_name="retry-progress",
            ),
            heading(text(_PAGE.title)),
            rx.el.div(
                rx.el.div(rx.foreach(_PAGE.lines, lambda line: rx.el.p(text(line))), role="status"),
                notice(),
                class_name="retry-words",
            ),
            rx.cond(_PAGE.stage != "asking", _onward()),
            class_name="card",
        ),
        rx.el.div(
            for_kind(_PAGE.kind, lambda kind: REVIEW_PARTS[kind].retry()), class_name="stage"
        ),
        class_name="retry",
        data_retry=_PAGE.stage,
        data_screen=f"retry {_PAGE.number} {_PAGE.score}",
    )


def _onward() -> rx.Component:
    onward = RetryState.next_retry(_PAGE.number).temporal
    return rx.cond(
        _PAGE.score,
        actions(
            rx.el.strong(text(_PAGE.score)),
            button("Start again", on_click=onward),
            link_button("Return to menu", "/", kind="primary"),
        ),
        actions(button("Next mistake", kind="primary", auto_focus=True, on_click=onward)),
    )
