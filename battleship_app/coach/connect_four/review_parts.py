"""Connect Four's part of a review: the rack at the replay's step."""

import reflex as rx

from battleship_app.coach.replay import ReviewParts, step
from battleship_app.coach.review_state import ReviewState
from battleship_app.play.connect_four.page_parts import rack


def _replay() -> rx.Component:
    return rx.el.div(rack(ReviewState.frames["racks"].to(list)[step]), class_name="boards")


REVIEW_PARTS = ReviewParts(replay=_replay)
