"""Battleship's part of a review: two boards under a heat map, and skill, luck and the fleets."""

from typing import Any

import reflex as rx

from battleship_app.components.battleship.board import board, heat_scale
from battleship_app.components.plot import plot
from battleship_app.components.replay import progress_bar, step
from battleship_app.components.text import text, verbatim
from battleship_app.computer.battleship.analyst import PLAYOUTS
from battleship_app.computer.battleship.heat import Heat
from battleship_app.presenters.battleship.boards import BoardData
from battleship_app.presenters.battleship.replay import Frames, Side
from battleship_app.presenters.battleship.review_page import Analysis, Card, CostlyShot, FleetCard
from battleship_app.presenters.protocol import MoveLine
from battleship_app.states.review import ReviewState

_FRAMES: Any = ReviewState.frames.to(Frames)
_ANALYSIS: Any = ReviewState.analysis.to(Analysis)
_HEAT = _ANALYSIS.heat[step - 1].to(Heat)
_HAS_HEAT = (step > 0) & _ANALYSIS.heat.bool()


def verdict() -> rx.Component:
    return rx.cond(
        _ANALYSIS.summary,
        rx.el.p(text(_ANALYSIS.summary), data_summary=True),
        progress_bar("Grading the shots…", ReviewState.progress["shots"]),
    )


def replay() -> rx.Component:
    return rx.el.div(
        rx.cond(~_FRAMES.solo, _board("own")), _board("enemy"), _legend(), class_name="boards"
    )


def analysis() -> rx.Component:
    graded = rx.fragment(rx.foreach(_ANALYSIS.cards, _card), _chart("skill"), _chart("luck"))
    fleets = rx.cond(
        _ANALYSIS.fleets,
        rx.fragment(rx.foreach(_ANALYSIS.fleets, _fleet)),
        progress_bar("Admiral is trying the same waters…", ReviewState.progress["fleets"]),
    )
    graded = rx.cond(ReviewState.move_lines, graded)
    return rx.cond(_ANALYSIS.summary, rx.el.div(graded, fleets, class_name="analysis"))


def _board(which: str) -> rx.Component:
    side = _FRAMES[which].to(Side)
    under_fire = _HAS_HEAT & (ReviewState.move_lines[step - 1].to(MoveLine).seat != side.seat)
    return board(
        side.boards[step].to(BoardData),
        side.ships[side.wrecks[step]],
        _FRAMES.fleet,
        which,
        heat=rx.cond(under_fire, _HEAT, {}),
    )


def _legend() -> rx.Component:
    return rx.el.ul(
        rx.el.li(heat_scale(rx.cond(_HAS_HEAT, _HEAT, {}).to(Heat))),
        rx.el.li(rx.el.span(class_name="swatch swatch-played"), "Played"),
        rx.el.li(rx.el.span(class_name="swatch swatch-best"), "Best"),
        class_name="legend",
        aria_label="The heat map",
    )


def _card(card: rx.vars.ObjectVar[Card]) -> rx.Component:
    def grade(count: rx.vars.ArrayVar[list[str]]) -> rx.Component:
        return rx.el.li(text(f"{count[1]} {count[0]}"), data_grade=count[0])

    def costly_shot(each: rx.vars.ObjectVar[CostlyShot]) -> rx.Component:
        move = rx.el.button(text(f"Move {each.move}"), type="button", data_goto=each.move)
        return rx.el.li(move, text(each.reason))

    return rx.el.section(
        rx.el.h2(text(card.name), data_by=card.seat),
        rx.el.dl(
            rx.el.div(
                rx.el.dt("Skill"),
                rx.el.dd(verbatim(card.skill), data_stat="skill", data_of=card.seat),
            ),
            rx.el.div(
                rx.el.dt("Luck, in hits"),
                rx.el.dd(verbatim(card.luck), data_stat="luck", data_of=card.seat),
            ),
        ),
        rx.el.ul(rx.foreach(card.grades, grade), class_name="grades", aria_label="Shots by grade"),
        rx.el.h3("Costliest shots"),
        rx.cond(
            card.slips,
            rx.el.ol(rx.foreach(card.slips, costly_shot), class_name="costly-shots"),
            rx.el.p("None: no better chance was passed over.", class_name="empty"),
        ),
        class_name="card",
    )


def _chart(measure: str) -> rx.Component:
    meanings = {
        "skill": "How much of the best available chance the shots took.",
        "luck": "Hits made, less hits expected.",
    }
    at = 100 * step / ReviewState.move_lines.length()
    return rx.el.section(
        rx.el.h2(f"{measure} through the game"),
        rx.el.p(meanings[measure], class_name="empty"),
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
        rx.el.p(rx.el.strong(verbatim(fleet.shots)), " shots for Admiral to sink it, on average"),
        rx.el.p(text(fleet.standing)),
        rx.el.p(f"From {PLAYOUTS} playouts of single shots, with 95% ranges.", class_name="empty"),
        class_name="card",
        data_hardiness=True,
    )
