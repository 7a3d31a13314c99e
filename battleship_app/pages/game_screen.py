"""The game screen: a message above the boards and, in an online game, the sidebar."""

import reflex as rx

from battleship_app.components.controls import button
from battleship_app.components.effects import on_becoming, sound
from battleship_app.components.frame import heading
from battleship_app.components.kinds import for_kind
from battleship_app.components.social.player_actions import players_of_game
from battleship_app.components.text import text
from battleship_app.components.timers import Timer, Visibility
from battleship_app.pages.catalogue import PAGE_PARTS
from battleship_app.pages.contests.hunt_result import HuntState, hunt_result
from battleship_app.pages.online_sidebar import online_sidebar
from battleship_app.pages.result import result
from battleship_app.states.end import EndState
from battleship_app.states.game import IS_HOT_SEAT, IS_HUNT, IS_ONLINE, GameState
from battleship_app.states.nudge import IS_NUDGED, NudgeState

_IN_BATTLE = (GameState.phase == "turn") | (GameState.phase == "waiting")
_SEATED_ONLINE = IS_ONLINE & ~GameState.spectating
_OVER = GameState.phase == "over"
_CONFETTI = 24


def game_screen() -> rx.Component:
    return rx.el.div(
        rx.el.div(
            _message(),
            rx.el.div(
                for_kind(
                    GameState.kind,
                    lambda kind: PAGE_PARTS[kind].boards(
                        rx.cond(_OVER, rx.cond(IS_HUNT, hunt_result(), result()))
                    ),
                ),
                class_name="stage",
            ),
            class_name="play",
        ),
        on_becoming(
            (GameState.phase == "turn") & ~IS_HOT_SEAT,
            sound("turn"),
        ),
        rx.cond(_SEATED_ONLINE & (GameState.moves == 0), sound("turn", on_arrival=True)),
        on_becoming(_OVER, _finale(), sound(EndState.outcome)),
        rx.cond(_SEATED_ONLINE, online_sidebar()),
        rx.cond(GameState.may_claim_win, _claim()),
        rx.cond(
            ~IS_ONLINE,
            Visibility.create(on_change=GameState.set_visible(GameState.match_id).temporal),
        ),
        class_name="game-screen",
        data_online=_SEATED_ONLINE,
        data_spectating=GameState.spectating,
        data_phase=GameState.phase,
        data_seat=GameState.seat,
        data_move=GameState.moves,
        # Unchanged by an opponent's move, so the focus stays where the player is aiming.
        data_screen=rx.cond(
            _IN_BATTLE & ~GameState.hands_over & ~GameState.side_by_side,
            "battle",
            f"{GameState.phase} {GameState.seat}",
        ),
        data_hot_seat=IS_HOT_SEAT,
        data_side_by_side=GameState.side_by_side,
        data_hunt=IS_HUNT,
        data_game=GameState.kind,
        data_ending=EndState.outcome,
    )


def _claim() -> rx.Component:
    return rx.el.div(
        rx.el.strong(text(f"{GameState.opponent} has left"), role="alert"),
        button(
            "Claim win", kind="primary", on_click=GameState.claim_win(GameState.match_id).temporal
        ),
        class_name="banner claim",
    )


def _finale() -> rx.Component:
    """Confetti. The stylesheet animates it for a victory alone."""
    pieces = (rx.el.i(style={"--n": str(number)}) for number in range(_CONFETTI))
    return rx.el.div(*pieces, class_name="finale", aria_hidden="true")


def _message() -> rx.Component:
    clocks = GameState.clocks
    margin = rx.cond(IS_HUNT, HuntState.hunt_result["against_par"], EndState.margin)
    return rx.el.div(
        rx.cond(EndState.verdict, rx.el.p(text(EndState.verdict), class_name="verdict")),
        rx.el.div(
            heading(
                rx.cond(
                    EndState.winner,
                    rx.el.span(text(GameState.headline), data_winner=EndState.winner),
                    text(GameState.headline),
                )
            ),
            rx.cond(
                clocks["limited"],
                Timer.create(
                    seconds=clocks["left"],
                    pace=rx.cond(clocks["running"], -1, 0),
                    reading=clocks["read_at"],
                    runs_offline=IS_ONLINE,
                    stands_when_hidden=~IS_ONLINE,
                    warns=(GameState.phase == "turn") | (GameState.phase == "placing"),
                    custom_attrs={"role": "timer"},
                    aria_label="Time left",
                    data_clock="left",
                ),
            ),
            rx.cond(margin, rx.el.p(text(margin), class_name="margin")),
            class_name="headline",
        ),
        rx.el.div(
            rx.foreach(GameState.report, lambda line: rx.el.p(text(line), text(" "))),
            role="status",
        ),
        rx.el.p(
            rx.cond(IS_NUDGED, text(NudgeState.nudge["words"])),
            class_name="nudge",
            aria_live="polite",
        ),
        players_of_game(),
        class_name="message",
    )
