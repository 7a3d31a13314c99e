"""Connect Four's part of a review: the rack at the replay's step."""

import reflex as rx

from battleship_app.components.replay import ReviewParts, step
from battleship_app.pages.connect_four.page_parts import rack
from battleship_app.states.review import ReviewState


def _replay() -> rx.Component:
    return rx.el.div(rack(ReviewState.frames["racks"].to(list)[step]), class_name="boards")


REVIEW_PARTS = ReviewParts(replay=_replay)
