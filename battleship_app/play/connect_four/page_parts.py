"""What Connect Four supplies to the shared pages: the rack, and dropping a disc into it."""

from collections.abc import Sequence
from typing import Any, ClassVar

import reflex as rx

from battleship_app.core.runtime import service
from battleship_app.games.connect_four.rack import Rack
from battleship_app.games.match_view import MatchView
from battleship_app.play.connect_four.presenter import (
    CELL_STATES,
    LANDING,
    THE_BASICS,
    WAYS,
    WINNING,
    RackData,
    drawn,
    no_rack,
)
from battleship_app.play.extras import CELL_SHADES, Slot, slot
from battleship_app.play.game_state import MY_TURN, SEEN, GameState
from battleship_app.play.grid import GridCell, Look, OnCell, Shade, axes, grid, letter
from battleship_app.play.match.matches import Matches
from battleship_app.play.page_parts import PageParts, swatches
from battleship_app.web.components.effects import on_rise, sound
from battleship_app.web.components.text import text


class DropState(GameState):
    drawn_for: ClassVar[str] = "connect-four"

    rack: rx.Field[RackData] = rx.field(default_factory=no_rack)

    @rx.event
    async def drop(self, match_id: str, step: int, column: str) -> None:
        await self._ask(service(Matches).play, match_id, step, column)

    def _draw(self, view: MatchView[Rack]) -> None:
        self._update(rack=drawn(view, view.game))


def rack(
    data: Any,
    *,
    on_cell: OnCell | None = None,
    armed: Any = False,
    shades: Sequence[Shade] = (),
    head: rx.Component | None = None,
) -> rx.Component:
    """An `armed` rack previews where a disc would land."""
    shown = data.to(RackData)
    names = shown.names.to(list[str])

    def look(cell: GridCell) -> Look:
        wins = rx.Var.create(list(WINNING.values())).contains(cell.mark)
        disc = rx.el.span(
            class_name="disc",
            style={"--row": cell.row},
            data_winning=wins,
            data_landing=cell.mark == LANDING,
        )
        owner = rx.match(cell.state, ("1", names[0]), ("2", names[1]), "empty")
        notes = f"{rx.cond(cell.is_last, ', last disc', '')}{rx.cond(wins, ', winning line', '')}"
        shaded = [shade(cell) for shade in shades]
        notes += "".join(each.words for each in shaded)
        return Look(f"{owner}{notes}", rx.fragment(disc, *(each.content for each in shaded)))

    def side(name: rx.Var[str], index: Any) -> rx.Component:
        return rx.el.li(
            rx.el.span(class_name=f"swatch swatch-disc_{index + 1}"),
            rx.el.bdi(text(name)),
            data_to_act=shown.to_move == index + 1,
        )

    return rx.el.section(
        rx.el.header(
            rx.el.ul(rx.foreach(names, side), class_name="sides", aria_label="Sides"), head
        ),
        *axes(shown.cells),
        rx.el.div(
            grid(shown.cells, CELL_STATES, "shared", "The rack", shown.last, look, on_cell),
            class_name="frame",
        ),
        class_name="board rack",
        data_armed=armed,
        data_dropping=shown.to_move,
    )


def legend() -> rx.Component:
    return swatches(disc_1="Player 1", disc_2="Player 2", last_disc="Last disc")


def _boards(result: rx.Component) -> rx.Component:
    def on_cell(cell: GridCell) -> object:
        return rx.cond(MY_TURN, DropState.drop(*SEEN, letter(cell.column)).temporal, rx.noop())

    falling = on_rise(
        GameState.moves,
        rx.el.span(class_name="disc-falls", hidden=True),
        sound("disc"),
        since=GameState.moves_seen,
    )
    shown = rack(
        DropState.rack,
        on_cell=on_cell,
        armed=MY_TURN,
        shades=CELL_SHADES["connect-four"],
        head=slot(Slot.BOARD_HEAD),
    )
    return rx.el.div(result, shown, falling, class_name="boards")


_SCENE = (".......", "....1..", "...12..", "..121..", ".1212..", "2122112")


def _picture() -> rx.Component:
    holes = (
        rx.el.span(class_name="swatch" if mark == "." else f"swatch swatch-disc_{mark}")
        for mark in "".join(_SCENE)
    )
    return rx.el.div(*holes, class_name="rack-picture")


PAGE_PARTS = PageParts(
    slogan=("Line up four", "before they do"),
    basics=THE_BASICS,
    picture=_picture,
    legend=legend,
    boards=_boards,
    ways=WAYS,
)
