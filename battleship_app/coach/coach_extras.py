"""What the coach adds to a game's end screen: its grades, and the player's milestones."""

from typing import Any

import reflex as rx

from battleship_app.coach.record.record_page import OwnRecordState
from battleship_app.coach.review_state import ReviewState
from battleship_app.coach.review_text import COACH_PRESENTERS
from battleship_app.games.match import Mode
from battleship_app.games.match_view import MatchView
from battleship_app.play.end_screen import stat_row


def start_grades(view: MatchView) -> Any:
    if not (view.ending and view.ending.counts and view.log):
        return None
    if view.spectating or not COACH_PRESENTERS[view.kind].grades:
        return None
    if view.mode in (Mode.HOT_SEAT, Mode.HUNT):  # a review has the first's, a hunt's card its own
        return None
    return ReviewState.watch_grades(view.match_id)


def start_milestones(view: MatchView) -> Any:
    if view.ending and view.own_seat and view.ending.winner is view.own_seat:
        return OwnRecordState.load_milestones(view.match_id)
    return None


def grade_rows() -> rx.Component:
    return rx.el.tbody(rx.foreach(ReviewState.grades, stat_row))
