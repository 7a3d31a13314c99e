"""The table: a message over two grids, or over what stands in for them in each phase."""

from collections.abc import Sequence
from typing import Any

import reflex as rx

from battleship_app.components.board import board
from battleship_app.components.controls import button
from battleship_app.components.dock import Placer, dock
from battleship_app.components.frame import heading
from battleship_app.components.how_to_play import how_to_play
from battleship_app.components.timers import Timer, Visibility
from battleship_app.pages.result import result
from battleship_app.pages.side_table import side_table
from battleship_app.states.end import EndState
from battleship_app.states.game import SEEN, GameState
from battleship_app.states.placing import PlacingState
from battleship_app.states.reports import Phrase
from battleship_app.states.turn import TurnState

_MY_TURN = GameState.phase == "turn"
_IN_BATTLE = _MY_TURN | (GameState.phase == "waiting")
_OVER = GameState.phase == "over"


def table() -> rx.Component:
    """The enemy's board keeps its place from a shot to the hand-over, so the result stays put."""
    return rx.el.div(
        rx.el.div(
            _message(),
            rx.cond(GameState.phase == "placing", _placing(), _boards()),
            class_name="play",
        ),
        rx.cond(
            GameState.online,
            side_table(),
            Visibility.create(on_change=GameState.set_visible(GameState.match_id).temporal),
        ),
        class_name="table",
        data_online=GameState.online,
        data_phase=GameState.phase,
        data_seat=GameState.seat,
        data_move=GameState.moves,
        # An opponent's reply is no new screen: the focus stays where the player is aiming.
        data_screen=rx.cond(
            _IN_BATTLE & ~GameState.hot_seat, "battle", f"{GameState.phase} {GameState.seat}"
        ),
        data_hot_seat=GameState.hot_seat,
        data_salvo=TurnState.salvo,
    )


def _message() -> rx.Component:
    clocks = GameState.clocks
    return rx.el.div(
        rx.el.div(
            heading(
                rx.cond(
                    EndState.winner,
                    rx.el.span(_phrases(GameState.headline), data_winner=EndState.winner),
                    _phrases(GameState.headline),
                )
            ),
            rx.cond(
                clocks["limited"],
                Timer.create(
                    seconds=clocks["left"],
                    pace=rx.cond(clocks["running"], -1, 0),
                    reading=clocks["played"],
                    custom_attrs={"role": "timer"},
                    aria_label="Time left",
                    data_clock="left",
                ),
            ),
            class_name="headline",
        ),
        rx.el.div(
            rx.foreach(GameState.report, lambda line: rx.el.p(_phrases(line), " ")), role="status"
        ),
        class_name="message",
    )


def _phrases(line: rx.Var[Sequence[Phrase]]) -> rx.Component:
    return rx.foreach(line, lambda part: rx.el.span(part["text"], data_tone=part["tone"]))


def _placing() -> rx.Component:
    placer = Placer.create(
        ships=PlacingState.dock,
        size=GameState.own.cells.length(),
        touching=PlacingState.touching,
        on_place=PlacingState.place_ship(*SEEN).temporal,
    )
    return rx.el.div(
        board(
            GameState.own, GameState.own_ships, GameState.fleet, "own", armed=True, overlay=placer
        ),
        dock(
            PlacingState.dock,
            PlacingState.all_placed,
            on_random=PlacingState.place_randomly(*SEEN).temporal,
            on_ready=PlacingState.finish_placing(*SEEN).temporal,
        ),
        class_name="boards placing",
    )


def _boards() -> rx.Component:
    return rx.el.div(
        rx.cond(_OVER, result()),
        rx.cond(
            GameState.phase == "handover", _hand_over(), rx.cond(GameState.own.cells, _own_board())
        ),
        rx.cond(GameState.enemy.cells, _enemy_board(), rx.cond(~_OVER, _briefing())),
        class_name="boards",
    )


def _hand_over() -> rx.Component:
    """It stands where the own fleet was, so a second click on a cell cannot reach its button."""
    return rx.el.section(
        rx.el.div(class_name="sonar", aria_hidden="true"),
        rx.el.h2(f"{GameState.opponent}, look away"),
        rx.el.p(f"Both fleets are hidden until {GameState.player} has the screen."),
        button("Show my boards", kind="primary", on_click=TurnState.show_boards(*SEEN).temporal),
        class_name="hand-over",
    )


def _briefing() -> rx.Component:
    return rx.el.section(
        rx.el.h2("How to play"), how_to_play(GameState.rules), class_name="card briefing"
    )


def _own_board() -> rx.Component:
    return board(
        GameState.own,
        GameState.own_ships,
        GameState.fleet,
        "own",
        on_cell=lambda *_: rx.cond(_MY_TURN, TurnState.fire_at_own_fleet.temporal, rx.noop()),
    )


def _enemy_board() -> rx.Component:
    def on_cell(cell: rx.Var[str], state: rx.Var[str]) -> Any:
        aim = TurnState.aim(*SEEN, cell, state != "aimed").temporal
        fire = TurnState.fire(*SEEN, cell).temporal
        return rx.cond(_MY_TURN, rx.cond(TurnState.salvo, aim, fire), rx.noop())

    trigger = rx.el.div(
        rx.el.span(rx.cond(_MY_TURN, TurnState.aim_note, ""), aria_live="polite"),
        button(
            "Fire",
            kind="primary",
            disabled=~(_MY_TURN & TurnState.aim_is_full),
            on_click=TurnState.fire(*SEEN, TurnState.aimed).temporal,
            data_fires=True,
        ),
        class_name="trigger",
    )
    return board(
        GameState.enemy,
        GameState.enemy_ships,
        GameState.fleet,
        "enemy",
        on_cell=on_cell,
        armed=_MY_TURN,
        foot=rx.cond(TurnState.salvo & _IN_BATTLE, trigger),
    )
