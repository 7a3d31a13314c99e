"""A match, in whichever phase it is."""

import reflex as rx

from battleship_app.components.board import board
from battleship_app.components.controls import actions, button, dialog, question
from battleship_app.components.frame import frame, heading
from battleship_app.components.how_to_play import how_to_play
from battleship_app.components.scorecard import scorecard
from battleship_app.pages.missing import missing
from battleship_app.states.end import EndState
from battleship_app.states.game import GameState
from battleship_app.states.turn import TurnState

# Every event names the match and the move that the player was looking at.
_SEEN = (GameState.match_id, GameState.moves)

_LOADED = rx.State.is_hydrated & (GameState.phase != "")
_IN_GAME = _LOADED & (GameState.phase != "missing")
_MY_TURN = GameState.phase == "turn"


def game_title() -> rx.Var[str]:
    title = rx.match(
        GameState.phase,
        ("handover", f"{GameState.player} is next · "),
        ("turn", f"{GameState.player} to fire · "),
        ("over", f"{GameState.player} wins · "),
        ("missing", "No such game · "),
        "",
    )
    return rx.Var.create(f"{title}Battleship")


def game_page() -> rx.Component:
    return frame(
        rx.cond(_IN_GAME, _table(), rx.cond(_LOADED, _missing())),
        question(
            "reset",
            "Reset this game?",
            "The game and its series score are discarded, and you go back to the lobby.",
            confirm="Reset game",
            on_confirm=GameState.reset_game(*_SEEN).temporal,
        ),
        dialog("help", "How to play", how_to_play(), actions(button("Close", data_closes=True))),
        subtitle=rx.cond(_IN_GAME, GameState.mode, ""),
        tools=(
            rx.cond(
                _IN_GAME,
                rx.fragment(
                    rx.el.span(GameState.standing, class_name="standing"),
                    button("How to play", data_opens="help"),
                    button("Reset", data_opens="reset"),
                ),
            ),
        ),
    )


def _table() -> rx.Component:
    """The enemy's board keeps its place from a shot to the hand-over, so the result stays put."""
    return rx.el.div(
        _message(),
        rx.el.div(
            rx.cond(GameState.phase == "over", _result()),
            rx.cond(GameState.phase == "handover", _hand_over(), _own_board()),
            rx.cond(GameState.enemy.cells, _enemy_board(), _briefing()),
            class_name="boards",
        ),
        class_name="table",
        data_phase=GameState.phase,
        data_seat=GameState.seat,
        data_move=GameState.moves,
    )


def _message() -> rx.Component:
    player = rx.el.em(GameState.player)
    return rx.el.div(
        heading(
            rx.match(
                GameState.phase,
                ("turn", rx.fragment(player, ", take your shot")),
                ("over", rx.el.span(player, " wins!", data_winner=EndState.winner)),
                rx.fragment("Over to ", player),
            )
        ),
        rx.el.p(
            rx.foreach(
                GameState.report, lambda part: rx.el.span(part["text"], data_tone=part["tone"])
            ),
            role="status",
        ),
        class_name="message",
    )


def _hand_over() -> rx.Component:
    """It stands where the own fleet was, so a second click on a cell cannot reach its button."""
    return rx.el.section(
        rx.el.div(class_name="sonar", aria_hidden="true"),
        rx.el.h2(f"{TurnState.opponent}, look away"),
        rx.el.p(f"Both fleets are hidden until {GameState.player} has the screen."),
        button("Show my boards", kind="primary", on_click=TurnState.show_boards(*_SEEN).temporal),
        class_name="hand-over",
    )


def _briefing() -> rx.Component:
    return rx.el.section(rx.el.h2("How to play"), how_to_play(), class_name="card briefing")


def _own_board() -> rx.Component:
    return board(
        GameState.own,
        "own",
        on_cell=lambda _: rx.cond(_MY_TURN, TurnState.fire_at_own_fleet.temporal, rx.noop()),
    )


def _enemy_board() -> rx.Component:
    return board(
        GameState.enemy,
        "enemy",
        on_cell=lambda cell: rx.cond(_MY_TURN, TurnState.fire(*_SEEN, cell).temporal, rx.noop()),
        armed=_MY_TURN,
    )


def _result() -> rx.Component:
    return rx.el.section(
        scorecard(EndState.scores, EndState.total_shots),
        actions(
            button("Rematch", kind="primary", on_click=EndState.rematch(*_SEEN).temporal),
            button("Restart", on_click=rx.redirect("/").temporal),
        ),
        class_name="card result",
        aria_label="Result",
    )


def _missing() -> rx.Component:
    return rx.cond(
        GameState.trouble,
        missing(
            "This game cannot be opened",
            GameState.trouble,
            rx.cond(GameState.damaged, button("Reset", data_opens="reset")),
        ),
        missing(
            "No such game",
            "It may have been reset, or it belongs to another browser: "
            "a game stays with the browser that started it.",
        ),
    )
