"""Connect Four's parts of a review, a retry and a hint: a rack, with marks drawn over it."""

from typing import Any

import reflex as rx

from battleship_app.coach.connect_four.retry import RetryRack
from battleship_app.coach.connect_four.review_text import NO_MARKS, Analysis, DiscToCome, RackMarks
from battleship_app.coach.hints_state import HintsState
from battleship_app.coach.replay import ReviewParts, step
from battleship_app.coach.retry_state import RetryState
from battleship_app.coach.retry_text import RetryPage
from battleship_app.coach.review_state import ReviewState
from battleship_app.computer.connect_four.analyst import STAGE, Advice
from battleship_app.play.connect_four.page_parts import rack
from battleship_app.play.connect_four.presenter import LANDING
from battleship_app.play.game_state import GameState
from battleship_app.play.grid import GridCell, Look, Shade, letter
from battleship_app.play.page_parts import swatches
from battleship_app.web.components.text import text, verbatim

_ANALYSIS: Any = ReviewState.analysis.to(Analysis)


def hint_shade(cell: GridCell) -> Look:
    """Says in each column's lowest free place whether it wins or loses. Most say nothing."""
    advice: Any = HintsState.hint.to(Advice)
    is_current = HintsState.hints_on & (advice.discs == GameState.moves) & (cell.mark == LANDING)
    value = rx.cond(is_current, advice["values"].to(dict[str, int])[letter(cell.column)], 0).to(int)
    word = rx.cond(value > 0, rx.cond(value == 1, "wins now", f"wins in {value}"), "loses")
    label = rx.el.span(text(word), class_name="column-hint", data_wins=value > 0)
    return Look(f"{rx.cond(value, f', {word}', '')}", rx.cond(value, label))


def _marked(marks: Any) -> Shade:
    marks = marks.to(RackMarks)

    def shade(cell: GridCell) -> Look:
        disc = marks.discs.to(dict[str, DiscToCome])[cell.name].to(DiscToCome)
        is_better, in_line = marks.better == cell.name, marks.line.to(list[str]).contains(cell.name)
        drawn = rx.el.span(
            rx.cond(disc, verbatim(disc.move, data_seat_of=disc.seat)),
            class_name="rack-mark",
            data_better=is_better,
            data_in_line=in_line,
        )
        words = (
            rx.cond(is_better, ", the better move", ""),
            rx.cond(disc, f", move {disc.move} of the win", ""),
            rx.cond(in_line, ", in the four", ""),
        )
        return Look(
            "".join(f"{each}" for each in words), rx.cond(is_better | in_line | disc, drawn)
        )

    return shade


def _replay() -> rx.Component:
    marks = rx.cond((step > 0) & _ANALYSIS.marks.bool(), _ANALYSIS.marks[step - 1], NO_MARKS)
    legend = swatches(better="Better", in_line="Winning line", to_come="Next moves")
    frame = rx.cond(marks.to(RackMarks).replaces_move, step - 1, step).to(int)
    return rx.el.div(
        rack(ReviewState.frames["racks"].to(list)[frame], shades=[_marked(marks)]),
        rx.el.div(
            legend, class_name="rack-legend", data_is_shown=marks.to(RackMarks).better.bool()
        ),
        class_name="boards",
    )


def _retry() -> rx.Component:
    page: Any = RetryState.retry.to(RetryPage)
    shown: Any = page.board.to(RetryRack)
    asking = page.stage == "asking"

    def on_cell(cell: GridCell) -> Any:
        answer = RetryState.answer_retry(page.number, letter(cell.column)).temporal
        return rx.cond(asking, answer, rx.noop())

    return rack(shown.data, on_cell=on_cell, armed=asking, shades=[_marked(shown.marks)])


REVIEW_PARTS = ReviewParts(replay=_replay, retry=_retry, first_stage=STAGE)
