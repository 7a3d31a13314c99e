"""Battleship's game screen: two grids, or the cards that replace them in some phases."""

from functools import reduce
from operator import and_
from typing import Any

import reflex as rx

from battleship_app.play.battleship.board import board, legend
from battleship_app.play.battleship.board_data import Callout
from battleship_app.play.battleship.placing import placing
from battleship_app.play.battleship.turn_state import TurnState
from battleship_app.play.extras import CELL_SHADES, SHOWS_FINISHED_HUNT, Slot, slot
from battleship_app.play.game_state import IN_BATTLE, IS_HUNT, IS_OVER, MY_TURN, SEEN, GameState
from battleship_app.play.grid import GridCell
from battleship_app.play.page_parts import how_to_play
from battleship_app.web.components.controls import actions, button
from battleship_app.web.components.scripts import cell_pending
from battleship_app.web.components.text import text

_IS_PLAYING = IN_BATTLE & ~GameState.spectating
_HANDOVER = GameState.phase == "handover"
_TARGET_IS_LEFT = GameState.side_by_side & (GameState.seat == 1)


def boards(result: rx.Component) -> rx.Component:
    """The enemy's board keeps its place from a shot to the hand-over, so the shot stays in view."""
    return rx.cond(GameState.phase == "placing", placing(), _boards(result))


def _boards(result: rx.Component) -> rx.Component:
    left = _board(TurnState.own, TurnState.own_ships, _TARGET_IS_LEFT)
    right = _board(
        TurnState.enemy,
        TurnState.enemy_ships,
        ~_TARGET_IS_LEFT,
        head=slot(Slot.BOARD_HEAD),
        shades=CELL_SHADES["battleship"],
        overlay=slot(Slot.ENEMY_BOARD_OVERLAY),
    )
    layout = rx.cond(
        GameState.side_by_side | GameState.spectating,
        "pair",
        rx.cond(_HANDOVER | ~GameState.begun, "card", rx.cond(IS_HUNT, "single", "map")),
    )
    is_drawn = ~(IS_HUNT & IS_OVER) | reduce(and_, SHOWS_FINISHED_HUNT, rx.Var.create(True))
    return rx.el.div(
        result,
        rx.cond(_HANDOVER, _hand_over(), rx.cond(TurnState.own.cells, left)),
        rx.cond(TurnState.enemy.cells.bool() & is_drawn, right, rx.cond(~IS_OVER, _rules_card())),
        class_name="boards",
        data_salvo=TurnState.salvo,
        data_layout=rx.cond(IS_OVER, "result", layout),
    )


def _hand_over() -> rx.Component:
    """It replaces the player's own grid, so a second click on a cell cannot reach its buttons."""
    shot = TurnState.enemy["callout"].to(Callout)
    last_shot = rx.el.div(
        text(shot.word, class_name="callout-word"),
        text(shot.detail, class_name="callout-detail"),
        class_name="last-shot",
        data_result=shot.result,
        aria_hidden="true",
    )
    side_by_side = button(
        "Side by side",
        title="No more hand-overs: both watch every shot, and no fleet is shown",
        on_click=GameState.switch_screen(*SEEN, True).temporal,
    )
    return rx.el.section(
        rx.cond(shot.word, last_shot, rx.el.div(class_name="sonar", aria_hidden="true")),
        rx.el.h2(text(f"{GameState.opponent}, look away")),
        rx.el.p(text(f"Both fleets are hidden until {GameState.player} has the screen.")),
        actions(
            button(
                "Show my boards",
                kind="primary",
                on_click=TurnState.show_boards(*SEEN).temporal,
                data_resend="never",  # by then the other player may be in the chair
            ),
            rx.cond(GameState.begun, side_by_side),
        ),
        class_name="hand-over",
    )


def _rules_card() -> rx.Component:
    return rx.el.section(
        rx.el.h2("How to play"),
        how_to_play(GameState.rules, legend()),
        class_name="card rules-card",
    )


def _board(data: Any, ships: Any, is_target: rx.Var[bool], **more: Any) -> rx.Component:
    """Side by side, either board is the target in its turn."""

    def on_cell(cell: GridCell) -> Any:
        aim = TurnState.aim(*SEEN, cell.name, cell.state != "aimed").temporal
        fire = TurnState.fire(*SEEN, cell.name).temporal
        click = rx.cond(
            is_target, rx.cond(TurnState.salvo, aim, fire), TurnState.fire_at_own_fleet.temporal
        )
        return rx.cond(MY_TURN, click, rx.noop())

    return board(
        data,
        ships,
        TurnState.fleet,
        rx.cond(is_target, "enemy", "own"),
        on_cell=on_cell,
        armed=MY_TURN & is_target,
        foot=rx.cond(TurnState.salvo & _IS_PLAYING & is_target, _salvo_controls()),
        moves=GameState.moves,
        moves_seen=GameState.moves_seen,
        **more,
    )


def _salvo_controls() -> rx.Component:
    return rx.el.div(
        rx.el.span(text(rx.cond(MY_TURN, TurnState.aim_note, "")), aria_live="polite"),
        button(
            "Fire",
            kind="primary",
            # It names the cells that the server has confirmed, so it waits for the others.
            disabled=~(MY_TURN & TurnState.aim_is_full) | cell_pending,
            on_click=TurnState.fire(*SEEN, TurnState.aimed).temporal,
            data_fires=True,
        ),
        class_name="salvo-controls",
    )
