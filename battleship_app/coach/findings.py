"""The card that a review opens on: one sentence, the moments that mattered, and the retry."""

from typing import Any

import reflex as rx

from battleship_app.coach.protocol import Findings, Moment
from battleship_app.coach.replay import progress_bar, step
from battleship_app.coach.review_state import ReviewState
from battleship_app.web.components.controls import link_button
from battleship_app.web.components.text import text

_FINDINGS: Any = ReviewState.analysis.to(Findings)


def findings(percent_graded: Any) -> rx.Component:
    moments = rx.fragment(
        rx.el.h2("Moments that mattered"),
        rx.el.ol(rx.foreach(_FINDINGS.moments, _moment), class_name="moments"),
        link_button("Retry mistakes", ReviewState.about["retry_url"], kind="primary"),
    )
    graded = rx.fragment(
        rx.el.p(text(_FINDINGS.summary), data_summary=True),
        rx.cond(_FINDINGS.moments, moments, rx.el.p("No mistakes to retry.", class_name="empty")),
    )
    return rx.el.section(
        rx.cond(_FINDINGS.summary, graded, progress_bar("Looking at every move…", percent_graded)),
        class_name="card findings",
        aria_label="Verdict",
    )


def _moment(each: rx.vars.ObjectVar[Moment]) -> rx.Component:
    return rx.el.li(
        rx.el.button(
            rx.el.small(text(each.label)),
            text(each.reason),
            type="button",
            data_goto=each.move,
            aria_current=rx.cond(step == each.move, "step", "false"),
        )
    )
