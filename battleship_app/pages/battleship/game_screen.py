"""Battleship's game screen: two grids, or the cards that replace them in some phases."""

from typing import Any

import reflex as rx

from battleship_app.components.battleship.board import board, legend
from battleship_app.components.battleship.dock import Placer, dock
from battleship_app.components.controls import ActionButton, button
from battleship_app.components.grid import GridCell
from battleship_app.components.how_to_play import how_to_play
from battleship_app.components.scripts import cell_pending
from battleship_app.states.battleship.placing import PlacingState
from battleship_app.states.battleship.turn import TurnState
from battleship_app.states.game import SEEN, GameState
from battleship_app.states.hints import HintsState

_MY_TURN = GameState.phase == "turn"
_IN_BATTLE = (_MY_TURN | (GameState.phase == "waiting")) & ~GameState.spectating
_OVER = GameState.phase == "over"


def boards(result: rx.Component) -> rx.Component:
    """The enemy's board keeps its place from a shot to the hand-over, so the shot stays in view."""
    return rx.cond(GameState.phase == "placing", _placing(), _boards(result))


def _placing() -> rx.Component:
    placer = Placer.create(
        ships=PlacingState.dock,
        size=TurnState.own.cells.length(),
        touching=PlacingState.touching,
        on_place=PlacingState.place_ship(*SEEN).temporal,
    )
    return rx.el.div(
        board(
            TurnState.own, TurnState.own_ships, TurnState.fleet, "own", armed=True, overlay=placer
        ),
        dock(
            PlacingState.dock,
            PlacingState.all_placed,
            on_random=PlacingState.place_randomly(*SEEN).temporal,
            on_ready=PlacingState.finish_placing(*SEEN).temporal,
        ),
        class_name="boards placing",
    )


def _boards(result: rx.Component) -> rx.Component:
    return rx.el.div(
        result,
        rx.cond(
            GameState.phase == "handover", _hand_over(), rx.cond(TurnState.own.cells, _own_board())
        ),
        rx.cond(TurnState.enemy.cells, _enemy_board(), rx.cond(~_OVER, _rules_card())),
        class_name="boards",
        data_salvo=TurnState.salvo,
    )


def _hand_over() -> rx.Component:
    """It replaces the player's own grid, so a second click on a cell cannot reach its button."""
    return rx.el.section(
        rx.el.div(class_name="sonar", aria_hidden="true"),
        rx.el.h2(f"{GameState.opponent}, look away"),
        rx.el.p(f"Both fleets are hidden until {GameState.player} has the screen."),
        button(
            "Show my boards",
            kind="primary",
            on_click=TurnState.show_boards(*SEEN).temporal,
            data_resend="never",  # by then the other player may be in the chair
        ),
        class_name="hand-over",
    )


def _rules_card() -> rx.Component:
    return rx.el.section(
        rx.el.h2("How to play"),
        how_to_play(GameState.rules, legend()),
        class_name="card rules-card",
    )


def _own_board() -> rx.Component:
    return board(
        TurnState.own,
        TurnState.own_ships,
        TurnState.fleet,
        "own",
        on_cell=lambda _: rx.cond(_MY_TURN, TurnState.fire_at_own_fleet.temporal, rx.noop()),
    )


def _enemy_board() -> rx.Component:
    def on_cell(cell: GridCell) -> Any:
        aim = TurnState.aim(*SEEN, cell.name, cell.state != "aimed").temporal
        fire = TurnState.fire(*SEEN, cell.name).temporal
        return rx.cond(_MY_TURN, rx.cond(TurnState.salvo, aim, fire), rx.noop())

    salvo_controls = rx.el.div(
        rx.el.span(rx.cond(_MY_TURN, TurnState.aim_note, ""), aria_live="polite"),
        button(
            "Fire",
            kind="primary",
            # It names the cells that the server has confirmed, so it waits for the others.
            disabled=~(_MY_TURN & TurnState.aim_is_full) | cell_pending,
            on_click=TurnState.fire(*SEEN, TurnState.aimed).temporal,
            data_fires=True,
        ),
        class_name="salvo-controls",
    )
    return board(
        TurnState.enemy,
        TurnState.enemy_ships,
        TurnState.fleet,
        "enemy",
        on_cell=on_cell,
        armed=_MY_TURN,
        head=rx.cond(_IN_BATTLE & ~GameState.hot_seat & ~GameState.online, _hints_switch()),
        heat=HintsState.hint,
        foot=rx.cond(TurnState.salvo & _IN_BATTLE, salvo_controls),
    )


def _hints_switch() -> rx.Component:
    return ActionButton.create(
        "Hints",
        type="button",
        role="switch",
        aria_checked=GameState.hints_on,
        title="Shows each cell’s chance of a ship, in percent. The game is then marked.",
        class_name="switch",
        on_click=GameState.switch_hints(GameState.match_id, ~GameState.hints_on).temporal,
    )
