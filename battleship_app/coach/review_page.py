"""A finished game's review: its findings, the replay, and any further analysis."""

import reflex as rx

from battleship_app.accounts.player_actions import players_of_game
from battleship_app.coach.battleship import review_parts as battleship
from battleship_app.coach.connect_four import review_parts as connect_four
from battleship_app.coach.findings import findings
from battleship_app.coach.protocol import MoveLine
from battleship_app.coach.replay import Stepper, move_list, step
from battleship_app.coach.review_state import ReviewState
from battleship_app.play.page_parts import for_kind
from battleship_app.web.components.controls import actions, button, dialog, link_button, menu
from battleship_app.web.components.fields import copyable
from battleship_app.web.components.frame import frame, heading
from battleship_app.web.components.text import text, with_names
from battleship_app.web.missing_page import missing

REVIEW_PARTS = {"battleship": battleship.REVIEW_PARTS, "connect-four": connect_four.REVIEW_PARTS}

_HOW_TO_STEP = "Step with the buttons, the slider or the arrow keys."
_ABOUT = ReviewState.about
_KIND = ReviewState.reviewed
_SHARING = ReviewState.sharing


def review_page() -> rx.Component:
    loaded = rx.State.is_hydrated & _KIND.bool()
    page = frame(
        rx.cond(loaded, _review(), rx.cond(ReviewState.no_review["title"], _missing())),
        subtitle=rx.cond(loaded, _ABOUT["mode"], ""),
        tools=(rx.cond(loaded, _tools()),),
        account=False,
    )
    return with_names(ReviewState.names, page)


def _review() -> rx.Component:
    moves = ReviewState.move_lines
    first_stage = rx.Var.create({kind: each.first_stage for kind, each in REVIEW_PARTS.items()})[
        _KIND
    ]
    return rx.el.div(
        rx.el.header(
            heading("Review: ", text(ReviewState.outcome)),
            players_of_game(),
        ),
        findings(ReviewState.progress[first_stage.to(str)]),
        rx.el.div(
            for_kind(_KIND, lambda kind: REVIEW_PARTS[kind].replay()),
            rx.cond(moves, move_list(moves)),
            rx.el.div(
                rx.cond(moves, Stepper.create(last=moves.length(), start=moves.length())),
                _caption(),
            ),
            class_name="replay",
        ),
        for_kind(_KIND, lambda kind: REVIEW_PARTS[kind].analysis()),
        _sharing(),
        class_name="review",
        data_screen="review",
        data_game=_KIND,
        data_step=step,
        data_graded=rx.cond(ReviewState.is_graded, True, None),
    )


def _caption() -> rx.Component:
    moves = ReviewState.move_lines
    move = moves[step - 1].to(MoveLine)
    ending = rx.cond(step == moves.length(), text(f" {_ABOUT['ending']}"))
    return rx.el.div(
        rx.cond(
            step > 0,
            rx.fragment(rx.el.p(text(move.story), ending), rx.el.p(text(move.comment))),
            rx.el.p(text(rx.cond(moves, _HOW_TO_STEP, "No move was made.")), ending),
        ),
        role="status",
    )


def _tools() -> rx.Component:
    state = rx.match(_SHARING, ("private", "sealed", "Private"), ("shared", "Shared"), "Public")
    return rx.fragment(
        menu(
            rx.cond(_ABOUT["game_url"], link_button("Back to the game", _ABOUT["game_url"])),
            button("Share", data_opens="share", aria_describedby="sharing"),
        ),
        rx.el.span(text(state), custom_attrs={"id": "sharing"}, data_sharing=_SHARING),
    )


def _sharing() -> rx.Component:
    at_move = rx.cond(step == ReviewState.move_lines.length(), "", f"?move={step}")
    start = button(
        "Start sharing", kind="primary", on_click=ReviewState.share_review(True).temporal
    )
    stop = button(
        "Stop sharing", data_closes=True, on_click=ReviewState.share_review(False).temporal
    )
    state = rx.match(
        _SHARING,
        ("private", "It is private to this browser. Once shared, anyone with its link can see it."),
        ("sealed", "Others can still play this fleet, so it cannot be shared yet."),
        ("shared", "It is shared: anyone who has this link can see it, until you stop sharing."),
        "It is public: anyone who has this link can see it. No chat is part of it.",
    )
    return dialog(
        "share",
        "Share this review",
        rx.el.p(text(state), aria_live="polite"),
        rx.cond(
            (_SHARING == "shared") | (_SHARING == "public"),
            copyable("Review link", "link", f"{_ABOUT['link']}{at_move}"),
        ),
        actions(
            rx.cond(_SHARING == "shared", stop),
            # With a new key it is mounted again, and takes the focus from the button that has gone.
            button("Close", data_closes=True, auto_focus=True, key=_SHARING),
            rx.cond(_SHARING == "private", start),
        ),
    )


def _missing() -> rx.Component:
    none = ReviewState.no_review
    back = rx.cond(none["game_url"], link_button("Back to the game", none["game_url"]))
    return missing(none["title"], none["why"], back)
