"""A match's page: the game screen, the header's buttons, and their dialogs."""

import reflex as rx

from battleship_app.play.extras import Slot, slot
from battleship_app.play.game_screen import game_screen
from battleship_app.play.game_state import (
    IS_HUNT,
    IS_LIVE,
    IS_LOCAL,
    IS_ONLINE,
    IS_OVER,
    PAGE_TITLE,
    SEEN,
    GameState,
)
from battleship_app.play.match.matches import LONGEST_GAME_NAME
from battleship_app.play.page_catalogue import PAGE_PARTS
from battleship_app.play.page_parts import for_kind, help_dialog, how_to_play
from battleship_app.web.components.controls import (
    actions,
    button,
    cancel_button,
    dialog,
    link_button,
    menu,
    question,
)
from battleship_app.web.components.fields import copyable, text_field
from battleship_app.web.components.frame import frame
from battleship_app.web.components.text import text, with_names
from battleship_app.web.components.timers import Timer
from battleship_app.web.missing_page import missing

_LOADED = rx.State.is_hydrated & (GameState.phase != "")
_IN_GAME = _LOADED & (GameState.phase != "missing")


def game_title() -> rx.Var[str]:
    return rx.cond(PAGE_TITLE, f"{PAGE_TITLE} · Battleship", "Battleship")


def game_page() -> rx.Component:
    name = rx.cond(GameState.game_name, f"{GameState.game_name} · ", "")
    page = frame(
        rx.cond(
            _IN_GAME,
            rx.cond(GameState.is_unseated, slot(Slot.UNSEATED_GAME), game_screen()),
            rx.cond(_LOADED, _missing()),
        ),
        *_dialogs(),
        subtitle=rx.cond(_IN_GAME, f"{name}{GameState.game_terms}", ""),
        tools=(rx.cond(_IN_GAME & ~GameState.is_unseated, _tools()),),
        account=False,
        with_notice=~_IN_GAME | GameState.is_unseated | IS_OVER,
        # The offer to take over a guest's games would push the board down. It matters only to a
        # hunt, which can be swapped for the guest's until its first shot.
        with_offer=IS_HUNT & ((GameState.moves == 0) | IS_OVER),
    )
    return with_names([GameState.player, GameState.opponent, GameState.game_name], page)


def _tools() -> rx.Component:
    unfinished = ~IS_OVER
    can_quit = IS_LOCAL | (IS_ONLINE & ~GameState.spectating)
    return rx.fragment(
        rx.el.span(
            text(GameState.words["standing"].to(str)),
            rx.cond(
                GameState.score,
                rx.el.span(text(" · "), text(GameState.score), class_name="series-score"),
            ),
            _time_played(),
            class_name="score-and-time",
        ),
        rx.cond(IS_ONLINE & ~GameState.spectating, slot(Slot.ONLINE_TOOLS)),
        menu(
            rx.el.p(
                text(rx.cond(IS_HUNT, GameState.game_name, GameState.score)),
                text(GameState.game_terms),
                class_name="menu-title",
            ),
            rx.cond(unfinished & GameState.side_by_side, _hand_over_switch()),
            button("How to play", data_opens="help"),
            slot(Slot.GAME_MENU),
            rx.cond(unfinished & IS_LOCAL, button("Save game", data_opens="save")),
            rx.cond(
                unfinished & can_quit,
                button("Quit game", data_opens="quit"),
            ),
            rx.cond(IS_LOCAL, button("Reset", data_opens="reset")),
            rx.cond(unfinished & ~IS_LOCAL & ~IS_LIVE, link_button("Return to menu", "/")),
        ),
    )


def _time_played() -> rx.Component:
    clocks = GameState.clocks
    return rx.fragment(
        text(" · "),
        rx.el.span("Time played ", class_name="visually-hidden"),
        Timer.create(
            seconds=clocks["played"],
            pace=rx.cond(clocks["playing"], 1, 0),
            reading=clocks["read_at"],
            runs_offline=IS_ONLINE,
            stands_when_hidden=~IS_ONLINE,
            data_clock="played",
        ),
    )


def _hand_over_switch() -> rx.Component:
    return button(
        "Side by side",
        aria_pressed=True,
        title="Switch it off to go back to hand-overs, and see your own fleet",
        on_click=GameState.switch_screen(*SEEN, False).temporal,
    )


def _dialogs() -> tuple[rx.Component, ...]:
    return (
        help_dialog(
            how_to_play(
                GameState.rules, for_kind(GameState.kind, lambda kind: PAGE_PARTS[kind].legend())
            )
        ),
        rx.cond(
            _IN_GAME & ~IS_OVER,  # so they close if it ends meanwhile
            rx.fragment(
                dialog("save", "Save game", _save_form()),
                question(
                    "quit",
                    "Quit this game?",
                    GameState.quitting,
                    confirm="Quit game",
                    on_confirm=GameState.quit_game(*SEEN).temporal,
                ),
            ),
        ),
        question(
            "reset",
            "Reset this game?",
            _reset_detail(),
            confirm="Reset game",
            on_confirm=GameState.reset_game(*SEEN).temporal,
        ),
    )


def _reset_detail() -> rx.Var[str]:
    return rx.cond(
        GameState.damaged,
        "A local game is discarded. An online game is called off, and no rating changes.",
        rx.cond(
            GameState.series_went_on,
            "This game and its review are discarded, and you go back to the front page. "
            "The other games of its series are kept.",
            "The game, its rematches and their reviews are deleted. You go back to the front page.",
        ),
    )


def _save_form() -> rx.Component:
    return rx.el.form(
        rx.el.p(
            "Every move is saved already. Name the game if you like. It waits on the front page."
        ),
        text_field(
            "Game name",
            "name",
            max_length=LONGEST_GAME_NAME,
            default_value=GameState.game_name,
            key=GameState.game_name,
        ),
        actions(
            cancel_button(),
            button("Save game", kind="primary", type="submit", data_closes=True),
        ),
        on_submit=lambda form: GameState.save_game(GameState.match_id, form).temporal,
    )


def _missing() -> rx.Component:
    no_game = rx.cond(
        GameState.logged_out,
        "This browser’s session has ended, as it does when the password is changed. Log in to go "
        "back to the game. A clock does not stop while you are away.",
        "A game opens only in the browser in which you started or accepted it, or where you are "
        "logged in. If a chat app opened this page, copy the link into your usual browser. "
        "If it does not open there, the game was reset, or is someone else’s.",
    )
    is_elsewhere = ~GameState.trouble.bool() & ~GameState.logged_out
    link = copyable("This game’s link", "link", GameState.own_link)
    return missing(
        PAGE_TITLE,
        rx.cond(GameState.trouble, GameState.trouble, no_game),
        rx.cond(GameState.damaged, button("Reset", data_opens="reset")),
        rx.cond(
            ~GameState.username.bool() & ~GameState.trouble.bool(),
            link_button(
                "Log in",
                GameState.login_url,
                kind=rx.cond(GameState.logged_out, "primary", "plain"),
            ),
        ),
        below=rx.cond(is_elsewhere, link),
        lobby_button=rx.cond(GameState.logged_out, "plain", "primary"),
    )
