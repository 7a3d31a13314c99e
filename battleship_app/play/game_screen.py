"""The game screen: a message above the boards."""

import reflex as rx

from battleship_app.accounts.player_actions import players_of_game
from battleship_app.games.medals import Medal
from battleship_app.games.records import SILENCE_TO_CLAIM
from battleship_app.play.end_screen import rematch_offer, result
from battleship_app.play.end_state import EndState
from battleship_app.play.extras import Slot, slot
from battleship_app.play.game_state import (
    HEADLINE,
    IN_BATTLE,
    IS_HOT_SEAT,
    IS_HUNT,
    IS_LIVE,
    IS_ONLINE,
    IS_OVER,
    MY_TURN,
    GameState,
)
from battleship_app.play.page_catalogue import PAGE_PARTS
from battleship_app.play.page_parts import for_kind
from battleship_app.web.components.controls import button
from battleship_app.web.components.effects import confetti, on_becoming, sound
from battleship_app.web.components.frame import heading, notice
from battleship_app.web.components.text import text
from battleship_app.web.components.timers import Timer, Visibility
from battleship_app.web.rich_text import Phrase

_SEATED_ONLINE = IS_ONLINE & ~GameState.spectating
MEDAL = GameState.words["medal"].to(str)
"""Set only for the daily fleet."""


def game_screen() -> rx.Component:
    return rx.el.div(
        rx.el.div(
            _message(),
            rx.el.div(
                for_kind(GameState.kind, lambda kind: PAGE_PARTS[kind].boards(_end_card())),
                class_name="stage",
            ),
            slot(Slot.BELOW_BOARDS),
            class_name="play",
        ),
        on_becoming(MY_TURN & ~IS_HOT_SEAT, sound("turn")),
        rx.cond(_SEATED_ONLINE & (GameState.moves == 0), sound("turn", on_arrival=True)),
        on_becoming(IS_OVER, *_ending(), is_news=GameState.moves_seen >= 0),
        rx.cond(_SEATED_ONLINE, slot(Slot.ONLINE_SIDEBAR)),
        rx.cond(
            ~IS_LIVE & ~GameState.spectating,
            Visibility.create(on_change=GameState.set_visible(GameState.match_id).temporal),
        ),
        class_name="game-screen",
        data_online=_SEATED_ONLINE,
        data_own_pace=GameState.at_own_pace,
        data_spectating=GameState.spectating,
        data_phase=GameState.phase,
        data_seat=GameState.seat,
        data_move=GameState.moves,
        # Unchanged by an opponent's move, so the focus stays where the player is aiming.
        data_screen=rx.cond(
            IN_BATTLE & ~GameState.hands_over & ~GameState.side_by_side,
            "battle",
            f"{GameState.phase} {GameState.seat}",
        ),
        data_hot_seat=IS_HOT_SEAT,
        data_side_by_side=GameState.side_by_side,
        data_hunt=IS_HUNT,
        data_game=GameState.kind,
        data_ending=EndState.outcome,
    )


def _end_card() -> rx.Component:
    return rx.cond(IS_OVER, rx.cond(IS_HUNT, slot(Slot.HUNT_RESULT), result()))


def _claim() -> rx.Component:
    gone = f"{GameState.opponent} has left"
    silent = f"{GameState.opponent} has not moved for {SILENCE_TO_CLAIM.days} days"
    return rx.el.div(
        rx.el.strong(text(rx.cond(GameState.at_own_pace, silent, gone)), role="alert"),
        button(
            "Claim win", kind="primary", on_click=GameState.claim_win(GameState.match_id).temporal
        ),
        class_name="prompt",
    )


def _ending() -> tuple[rx.Component, ...]:
    """A hunt is a victory only for a medal. In a contest, that waits for the final places."""
    has_medal = MEDAL.bool() & (Medal.NONE.value != MEDAL)
    is_plain_hunt = IS_HUNT & ~has_medal & (EndState.outcome == "victory")
    return rx.cond(~is_plain_hunt, confetti()), sound(
        rx.cond(is_plain_hunt, "sunk", EndState.outcome)
    )


def _message() -> rx.Component:
    report = GameState.words["report"].to(list[list[Phrase]])
    clocks = GameState.clocks
    return rx.el.div(
        slot(Slot.ABOVE_HEADLINE),
        rx.cond(EndState.verdict, rx.el.p(text(EndState.verdict), class_name="verdict")),
        rx.el.div(
            heading(
                rx.cond(
                    EndState.winner,
                    rx.el.span(text(HEADLINE), data_winner=EndState.winner),
                    text(HEADLINE),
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
                    warns=MY_TURN | (GameState.phase == "placing"),
                    custom_attrs={"role": "timer"},
                    aria_label="Time left",
                    data_clock="left",
                ),
            ),
            rx.cond(EndState.margin, rx.el.p(text(EndState.margin), class_name="margin")),
            slot(Slot.BESIDE_HEADLINE),
            class_name="headline",
        ),
        rx.el.div(
            rx.foreach(report, lambda line: rx.el.p(text(line), text(" "))),
            role="status",
        ),
        slot(Slot.BELOW_REPORT),
        rx.cond(GameState.may_claim_win, _claim()),
        rx.cond(EndState.offer == "received", rematch_offer()),
        players_of_game(),
        # A notice here covers no control. An end screen may scroll, so it uses the page's notice.
        rx.cond(~IS_OVER, notice(clock_runs=IS_ONLINE & clocks["running"].to(bool))),
        class_name="message",
    )
