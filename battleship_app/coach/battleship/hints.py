"""Battleship's hints: the nudge's outline, and the heat map that reviews share."""

from typing import Any

import reflex as rx

from battleship_app.coach.battleship.marks import Marks
from battleship_app.coach.hints_state import IS_NUDGED, HintsState
from battleship_app.computer.battleship.hints import Heat
from battleship_app.play.battleship.board_data import BoardData
from battleship_app.play.battleship.turn_state import TurnState
from battleship_app.play.game_state import IN_BATTLE, GameState
from battleship_app.play.grid import GridCell, Look, Shade
from battleship_app.web.components.text import verbatim


def hint_scale() -> rx.Component:
    is_shown = IN_BATTLE & HintsState.hints_on & (GameState.kind == "battleship")
    return rx.cond(is_shown, heat_scale(HintsState.hint.to(Heat)))


def hint_shade(cell: GridCell) -> Look:
    return heat_map(HintsState.hint, TurnState.enemy)(cell)


def nudge_marks() -> rx.Component:
    return rx.cond(IS_NUDGED, marks(HintsState.nudge["marks"], TurnState.enemy))


def heat_map(heat: Any, data: Any) -> Shade:
    """Shades each cell of the board with this data by its chance. An empty `heat` shades none."""
    heat = heat.to(Heat)
    size = data.to(BoardData).cells.length()

    def shade(cell: GridCell) -> Look:
        number = cell.row * size + cell.column
        odds = heat.odds.to(list[int])[number]
        has_odds = heat.odds.bool() & (odds >= 0)
        is_best = heat.best.to(list[str]).contains(cell.name)
        shading = rx.el.span(
            class_name="heat-cell",
            style={"--heat": (odds - heat.low) / (heat.top - heat.low)},
            data_odds=odds,
            data_best=is_best,
            data_labelled=heat.labelled.to(list[int]).contains(number),
        )
        words = rx.cond(has_odds, f", {odds}% chance{rx.cond(is_best, ', the best', '')}", "")
        return Look(f"{words}", rx.cond(has_odds, shading))

    return shade


def heat_scale(heat: Any) -> rx.Component:
    return rx.el.span(
        rx.el.span("Chance of a ship:", class_name="heat-key-label"),
        verbatim(rx.cond(heat.odds, f"{heat.low}%", "")),
        rx.el.span(class_name="heat-scale"),
        verbatim(rx.cond(heat.odds, f"{heat.top}%", "")),
        class_name="heat-key",
    )


def marks(drawn: Any, data: Any) -> rx.Component:
    """An overlay for the board with this data. The words that go with it say the same."""
    drawn = drawn.to(Marks)
    size = data.to(BoardData).cells.length()
    paths = (
        rx.el.svg.path(d=drawn[part], class_name=f"marks-{part} {layer}")
        for layer in ("marks-shadow", "")
        for part in ("outline", "rings")
    )
    return rx.cond(
        drawn.outline,
        rx.el.svg(*paths, view_box=f"0 0 {size} {size}", class_name="marks", aria_hidden="true"),
    )
