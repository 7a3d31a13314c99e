"""Battleship's part of retrying a mistake: the grid as its shooter knew it."""

from typing import Any

import reflex as rx

from battleship_app.components.battleship.board import board, marks
from battleship_app.components.grid import GridCell
from battleship_app.presenters.battleship.retry import RetryBoard
from battleship_app.presenters.retry_page import RetryPage
from battleship_app.states.retry import RetryState

_PAGE: Any = RetryState.retry.to(RetryPage)
_BOARD: Any = _PAGE.board.to(RetryBoard)


def retry() -> rx.Component:
    asking = _PAGE.stage == "asking"

    def on_cell(cell: GridCell) -> Any:
        return rx.cond(asking, RetryState.answer_retry(_PAGE.number, cell.name).temporal, rx.noop())

    return board(
        _BOARD.data,
        _BOARD.ships,
        _BOARD.fleet,
        "enemy",
        on_cell=on_cell,
        armed=asking,
        heat=rx.cond(_BOARD.heat, _BOARD.heat, {}),
        overlay=marks(_BOARD.marks, _BOARD.data),
    )
