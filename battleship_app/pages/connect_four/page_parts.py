"""What Connect Four supplies to the shared pages."""

import reflex as rx

from battleship_app.components.connect_four import legend, rack
from battleship_app.components.effects import on_rise, sound
from battleship_app.components.grid import GridCell, letter
from battleship_app.components.replay import step
from battleship_app.pages.page_parts import PageParts
from battleship_app.presenters.connect_four.presenter import THE_BASICS, WAYS
from battleship_app.states.connect_four.turn import DropState
from battleship_app.states.game import SEEN, GameState
from battleship_app.states.review import ReviewState


def _boards(result: rx.Component) -> rx.Component:
    my_turn = GameState.phase == "turn"

    def on_cell(cell: GridCell) -> object:
        return rx.cond(my_turn, DropState.drop(*SEEN, letter(cell.column)).temporal, rx.noop())

    falling = on_rise(
        GameState.moves, rx.el.span(class_name="disc-falls", hidden=True), sound("disc")
    )
    return rx.el.div(
        result, rack(DropState.rack, on_cell=on_cell, armed=my_turn), falling, class_name="boards"
    )


def _replay() -> rx.Component:
    return rx.el.div(rack(ReviewState.frames["racks"].to(list)[step]), class_name="boards")


def _pieces() -> rx.Component:
    discs = (rx.el.span(class_name=f"swatch swatch-disc_{seat}") for seat in "2111122")
    return rx.el.div(*discs, class_name="row-of-discs", aria_hidden="true")


PAGE_PARTS = PageParts(
    slogan=("Line up four", "before they do"),
    pitch="Connect Four, on seven columns and six rows.",
    basics=THE_BASICS,
    pieces=_pieces,
    legend=legend,
    boards=_boards,
    replay=_replay,
    ways=WAYS,
)
