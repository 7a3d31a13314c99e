"""Battleship's parts of a review and a retry: boards under a heat map, skill, luck and fleets."""

from collections.abc import Callable
from typing import Any

import reflex as rx

from battleship_app.coach.battleship.hints import heat_map, heat_scale, marks
from battleship_app.coach.battleship.marks import Marks
from battleship_app.coach.battleship.replay import Frames, Side
from battleship_app.coach.battleship.retry import RetryBoard
from battleship_app.coach.battleship.review_sentences import GRADES
from battleship_app.coach.battleship.review_text import Analysis, Card, FleetCard
from battleship_app.coach.protocol import MoveLine
from battleship_app.coach.replay import ReviewParts, progress_bar, step
from battleship_app.coach.retry_state import RetryState
from battleship_app.coach.retry_text import RetryPage
from battleship_app.coach.review_state import ReviewState
from battleship_app.computer.battleship.grades import Grade
from battleship_app.computer.battleship.hints import Heat
from battleship_app.play.battleship.board import board
from battleship_app.play.battleship.board_data import BoardData
from battleship_app.play.grid import GridCell
from battleship_app.web.components.controls import disclosure
from battleship_app.web.components.plot import plot
from battleship_app.web.components.text import text, verbatim

_FRAMES: Any = ReviewState.frames.to(Frames)
_ANALYSIS: Any = ReviewState.analysis.to(Analysis)
_HEAT = _ANALYSIS.heat[step - 1].to(Heat)
_HAS_HEAT = (step > 0) & _ANALYSIS.heat.bool()


def replay() -> rx.Component:
    return rx.el.div(
        rx.cond(~_FRAMES.solo, _board("own")), _board("enemy"), _legend(), class_name="boards"
    )


def analysis() -> rx.Component:
    fleets = rx.cond(
        _ANALYSIS.fleets,
        rx.fragment(rx.foreach(_ANALYSIS.fleets, _fleet)),
        rx.cond(
            ReviewState.progress.contains("fleets"),
            progress_bar("Admiral is trying to sink them…", ReviewState.progress["fleets"]),
        ),
    )
    cards = rx.el.div(
        _skill_and_luck(),
        _grades(),
        _chart("skill"),
        _chart("luck"),
        fleets,
        class_name="analysis",
        custom_attrs={"id": "analysis"},
    )
    more = rx.el.div(
        disclosure("Skill and luck", "analysis", scrolls_to_part=True),
        cards,
        class_name="review-more",
    )
    return rx.cond(_ANALYSIS.summary.bool() & ReviewState.move_lines.bool(), more)


def retry() -> rx.Component:
    """The grid as its shooter knew it."""
    page: Any = RetryState.retry.to(RetryPage)
    shown: Any = page.board.to(RetryBoard)
    asking = page.stage == "asking"

    def on_cell(cell: GridCell) -> Any:
        return rx.cond(asking, RetryState.answer_retry(page.number, cell.name).temporal, rx.noop())

    return board(
        shown.data,
        shown.ships,
        shown.fleet,
        "enemy",
        on_cell=on_cell,
        armed=asking,
        shades=[heat_map(rx.cond(shown.heat, shown.heat, {}), shown.data)],
        overlay=marks(shown.marks, shown.data),
    )


def _board(which: str) -> rx.Component:
    side = _FRAMES[which].to(Side)
    under_fire = _HAS_HEAT & (ReviewState.move_lines[step - 1].to(MoveLine).seat != side.seat)
    data = side.boards[step].to(BoardData)
    return board(
        data,
        side.ships[side.wrecks[step]],
        _FRAMES.fleet,
        which,
        shades=[heat_map(rx.cond(under_fire, _HEAT, {}), data)],
        overlay=rx.cond(under_fire, marks(_ANALYSIS.marks[step - 1], data)),
    )


def _legend() -> rx.Component:
    has_marks = _HAS_HEAT & _ANALYSIS.marks[step - 1].to(Marks).outline.bool()
    return rx.el.ul(
        rx.el.li(heat_scale(rx.cond(_HAS_HEAT, _HEAT, {}).to(Heat))),
        rx.el.li(rx.el.span(class_name="swatch swatch-played"), "Played"),
        rx.el.li(rx.el.span(class_name="swatch swatch-best"), "Best"),
        rx.el.li(rx.el.span(class_name="swatch swatch-why"), "Why", hidden=~has_marks),
        class_name="legend",
        aria_label="The heat map",
        data_is_shown=_HAS_HEAT,
    )


def _table(*rows: rx.Component) -> rx.Component:
    """With a column for each player."""
    names = rx.foreach(
        _ANALYSIS.cards, lambda card: rx.el.th(text(card.name, data_by=card.seat), scope="col")
    )
    return rx.el.table(
        rx.el.thead(rx.el.tr(rx.el.td(), names)), rx.el.tbody(*rows), class_name="scorecard"
    )


def _row(label: rx.Component, meaning: str, cell: Callable[[Any], rx.Component]) -> rx.Component:
    return rx.el.tr(
        rx.el.th(label, rx.el.small(meaning), scope="row"),
        rx.foreach(_ANALYSIS.cards, lambda card: cell(card.to(Card))),
    )


def _skill_and_luck() -> rx.Component:
    return rx.el.section(
        rx.el.h2("Skill and luck"),
        _table(
            _measure("skill", "Skill", "100% is the best cell every time."),
            _measure("luck", "Lucky hits", "More hits, or fewer, than such shots usually get."),
        ),
        class_name="card",
    )


def _measure(name: str, label: str, meaning: str) -> rx.Component:
    def figure(card: Any) -> rx.Component:
        return rx.el.td(verbatim(card[name]), data_stat=name, data_of=card.seat)

    return _row(rx.el.span(label), meaning, figure)


def _grades() -> rx.Component:
    def row(index: int, grade: Grade) -> rx.Component:
        label = rx.el.span(grade.capitalize(), data_grade=grade.value)
        return _row(label, GRADES[grade], lambda card: rx.el.td(verbatim(card.grades[index][1])))

    return rx.el.section(
        rx.el.h2("Shots"),
        rx.el.p("A grade is for the chance of a hit, not for whether it hit.", class_name="empty"),
        _table(*(row(*each) for each in enumerate(Grade))),
        class_name="card grades",
    )


def _chart(measure: str) -> rx.Component:
    at = 100 * step / ReviewState.move_lines.length()
    return rx.el.section(
        rx.el.h2(f"{measure} through the game"),
        plot(
            _ANALYSIS[measure],
            f"The {measure} after each move",
            rx.cond(step > 0, rx.el.svg.path(d=f"M{at} 0V100", class_name="plot-now")),
        ),
        rx.el.ul(
            rx.foreach(_ANALYSIS.cards, lambda card: rx.el.li(text(card.name), data_by=card.seat)),
            class_name="plot-key",
        ),
        class_name="card",
    )


def _fleet(fleet: rx.vars.ObjectVar[FleetCard]) -> rx.Component:
    return rx.el.section(
        rx.el.h2(text(fleet.title)),
        rx.el.p(text(f"Admiral would need about {fleet.shots} to sink it.")),
        rx.el.p(text(fleet.standing)),
        class_name="card",
        data_hardiness=True,
    )


REVIEW_PARTS = ReviewParts(replay=replay, first_stage="shots", analysis=analysis, retry=retry)
