"""The lobby's lists of games: new results, those to go on with, and the finished ones."""

import reflex as rx

from battleship_app.play.extras import SAVED_GAMES_SLOT_ROWS, Slot, slot
from battleship_app.play.lobby_state import LobbyState
from battleship_app.play.wording.lobby_text import GameEntry
from battleship_app.web.components.controls import button, disclosure, link_button, question
from battleship_app.web.components.text import text, with_names
from battleship_app.web.components.timers import Ago, WhenSeen

ROWS_SHOWN = 2
"""lobby.css hides the others until they are asked for."""


def games_to_resume() -> rx.Component:
    rows = sum(SAVED_GAMES_SLOT_ROWS, LobbyState.games.length())
    more = disclosure(f"{rows - ROWS_SHOWN} more", "saved-games")
    listed = rx.el.ul(
        rx.foreach(LobbyState.games.filter(lambda game: game.whose_move == "yours"), _open_game),
        slot(Slot.SAVED_GAMES),
        rx.foreach(LobbyState.games.filter(lambda game: game.whose_move == "theirs"), _open_game),
        class_name="saved-games",
        custom_attrs={"id": "saved-games"},
    )
    results = rx.el.ul(rx.foreach(LobbyState.just_ended, _result), class_name="saved-games results")
    seen = WhenSeen.create(
        news=LobbyState.just_ended.length(), latest="", on_seen=LobbyState.see_results.temporal
    )
    card = rx.el.section(
        rx.el.h2("Waiting for you", tab_index=-1, class_name="visually-hidden"),
        rx.cond(LobbyState.just_ended, rx.fragment(results, seen)),
        rx.cond(rows, listed),
        rx.cond(rows > ROWS_SHOWN, more),
        rx.cond(LobbyState.last_terms, _play_again()),
        class_name="card saved",
    )
    return rx.cond(rows.bool() | LobbyState.just_ended.bool() | LobbyState.last_terms.bool(), card)


def finished_games() -> rx.Component:
    """The list is loaded only when it is expanded."""
    listed = rx.el.details(
        rx.el.summary("Finished games", on_click=LobbyState.list_finished.temporal),
        rx.el.ul(rx.foreach(LobbyState.finished, _finished_game), class_name="saved-games"),
        class_name="finished",
    )
    return rx.cond(LobbyState.has_finished, listed)


def _play_again() -> rx.Component:
    return rx.el.div(
        rx.el.small(
            with_names(LobbyState.last_names, text(LobbyState.last_terms)),
            custom_attrs={"id": "last-set-up"},
        ),
        button(
            "Play again", on_click=LobbyState.play_again.temporal, aria_describedby="last-set-up"
        ),
        class_name="play-again",
    )


def _open_game(game: rx.vars.ObjectVar[GameEntry]) -> rx.Component:
    return rx.cond(game.is_online, _online_game(game), _local_game(game))


def _online_game(game: rx.vars.ObjectVar[GameEntry]) -> rx.Component:
    about_id, is_yours = f"saved-{game.id}", game.whose_move == "yours"
    go_on = link_button(
        rx.cond(is_yours, "Your turn", "Resume"),
        game.url,
        kind=rx.cond(is_yours, "primary", "plain"),
        aria_describedby=about_id,
    )
    return rx.el.li(_about(game, about_id), go_on, data_open_game=game.whose_move, key=game.id)


def _result(game: rx.vars.ObjectVar[GameEntry]) -> rx.Component:
    about_id = f"result-{game.id}"
    see = link_button("See result", game.url, aria_describedby=about_id)
    return rx.el.li(_about(game, about_id), see, key=game.id)


def _local_game(game: rx.vars.ObjectVar[GameEntry]) -> rx.Component:
    about_id, dialog_name = f"saved-{game.id}", f"delete-{game.id}"
    return rx.el.li(
        _about(game, about_id),
        rx.el.button(
            type="button",
            aria_label="Delete",
            title="Delete",
            aria_describedby=about_id,
            data_opens=dialog_name,
            class_name="button button-icon delete-button",
        ),
        link_button("Resume", game.url, kind="primary", aria_describedby=about_id),
        with_names(
            game.names,
            question(
                dialog_name,
                f"Delete “{game.title}”?",
                "The game, its rematches and their reviews are gone for good.",
                confirm="Delete game",
                on_confirm=LobbyState.delete_game(game.id, game.step).temporal,
            ),
        ),
        data_open_game=game.whose_move,
        key=game.id,
    )


def _finished_game(game: rx.vars.ObjectVar[GameEntry]) -> rx.Component:
    about_id = f"finished-{game.id}"
    review = link_button("Review game", game.url, aria_describedby=about_id)
    return rx.el.li(_about(game, about_id), review, key=game.id)


def _about(game: rx.vars.ObjectVar[GameEntry], about_id: str) -> rx.Component:
    about = with_names(
        game.names,
        rx.el.strong(text(game.title)),
        rx.el.small(text(game.mode), class_name="game-terms"),
        rx.cond(
            game.progress, rx.el.small(text(f"{game.progress} · "), Ago.create(seconds=game.age))
        ),
    )
    return rx.el.div(about, custom_attrs={"id": about_id})
