"""Battleship's game screen: two grids, or the cards that replace them in some phases."""

from typing import Any

import reflex as rx

from battleship_app.components.battleship.board import board, heat_scale, legend, marks
from battleship_app.components.battleship.dock import Placer, dock
from battleship_app.components.controls import ActionButton, actions, button
from battleship_app.components.grid import GridCell
from battleship_app.components.how_to_play import how_to_play
from battleship_app.components.scripts import cell_pending
from battleship_app.components.text import text
from battleship_app.computer.battleship.hints import Heat
from battleship_app.games.match import Mode
from battleship_app.presenters.battleship.callouts import Callout
from battleship_app.states.battleship.placing import PlacingState
from battleship_app.states.battleship.turn import TurnState
from battleship_app.states.game import IS_HUNT, SEEN, GameState
from battleship_app.states.hints import HintsState
from battleship_app.states.nudge import IS_NUDGED, NudgeState

_MY_TURN = GameState.phase == "turn"
_IN_BATTLE = (_MY_TURN | (GameState.phase == "waiting")) & ~GameState.spectating
_OVER = GameState.phase == "over"
_HANDOVER = GameState.phase == "handover"
_TARGET_IS_LEFT = GameState.side_by_side & (GameState.seat == 1)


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
            undo=button(
                "Undo",
                disabled=~PlacingState.can_undo,
                title="Takes back “Place randomly”",
                on_click=PlacingState.undo_random(*SEEN).temporal,
            ),
        ),
        class_name="boards placing",
        data_layout="card",
    )


def _boards(result: rx.Component) -> rx.Component:
    left = _board(TurnState.own, TurnState.own_ships, _TARGET_IS_LEFT)
    right = _board(
        TurnState.enemy,
        TurnState.enemy_ships,
        ~_TARGET_IS_LEFT,
        head=rx.cond(_IN_BATTLE & (GameState.mode == Mode.COMPUTER.value), _hints()),
        heat=HintsState.hint,
        overlay=rx.cond(IS_NUDGED, marks(NudgeState.nudge["marks"], TurnState.enemy)),
    )
    layout = rx.cond(
        GameState.side_by_side | GameState.spectating,
        "pair",
        rx.cond(_HANDOVER | ~GameState.begun, "card", rx.cond(IS_HUNT, "single", "map")),
    )
    return rx.el.div(
        result,
        rx.cond(_HANDOVER, _hand_over(), rx.cond(TurnState.own.cells, left)),
        rx.cond(TurnState.enemy.cells, right, rx.cond(~_OVER, _rules_card())),
        class_name="boards",
        data_salvo=TurnState.salvo,
        data_layout=rx.cond(_OVER, "result", layout),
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
        return rx.cond(_MY_TURN, click, rx.noop())

    return board(
        data,
        ships,
        TurnState.fleet,
        rx.cond(is_target, "enemy", "own"),
        on_cell=on_cell,
        armed=_MY_TURN & is_target,
        foot=rx.cond(TurnState.salvo & _IN_BATTLE & is_target, _salvo_controls()),
        moves=GameState.moves,
        **more,
    )


def _salvo_controls() -> rx.Component:
    return rx.el.div(
        rx.el.span(text(rx.cond(_MY_TURN, TurnState.aim_note, "")), aria_live="polite"),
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


def _hints() -> rx.Component:
    nudge = button(
        "Nudge",
        kind="small",
        title="One hint, for this shot. The game is then marked.",
        aria_disabled=~_MY_TURN,
        on_click=rx.cond(_MY_TURN, NudgeState.ask_for_nudge(*SEEN).temporal, rx.noop()),
    )
    return rx.fragment(
        rx.cond(GameState.hints_on, heat_scale(HintsState.hint.to(Heat)), nudge),
        ActionButton.create(
            "Hints",
            type="button",
            role="switch",
            aria_checked=GameState.hints_on,
            title="Shows each cell’s chance of a ship. The game is then marked.",
            class_name="switch",
            on_click=GameState.switch_hints(GameState.match_id, ~GameState.hints_on).temporal,
        ),
    )
