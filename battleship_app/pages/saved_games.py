"""The lobby's lists of this browser's games."""

import reflex as rx

from battleship_app.components.controls import button, link_button, question
from battleship_app.components.text import text, with_names
from battleship_app.components.timers import Ago
from battleship_app.presenters.lobby import GameEntry
from battleship_app.states.lobby import LobbyState


def saved_games(*first: rx.Component) -> rx.Component:
    return rx.el.section(
        rx.el.h2("Waiting for you", tab_index=-1),
        rx.el.ul(*first, rx.foreach(LobbyState.games, _saved_game), class_name="saved-games"),
        class_name="card saved",
    )


def _saved_game(game: rx.vars.ObjectVar[GameEntry]) -> rx.Component:
    about_id, dialog_name = f"saved-{game.id}", f"delete-{game.id}"
    return rx.el.li(
        _about(game, about_id),
        link_button("Resume", game.url, aria_describedby=about_id),
        button("Delete", kind="quiet", data_opens=dialog_name, aria_describedby=about_id),
        with_names(
            game.names,
            question(
                dialog_name,
                f"Delete “{game.title}”?",
                "The game and its series are gone for good, reviews and all.",
                confirm="Delete game",
                on_confirm=LobbyState.delete_game(game.id, game.step).temporal,
            ),
        ),
        key=game.id,
    )


def finished_games() -> rx.Component:
    """The list is loaded only when it is expanded."""
    return rx.el.details(
        rx.el.summary("Finished games", on_click=LobbyState.list_finished.temporal),
        rx.cond(
            LobbyState.finished,
            rx.el.ul(rx.foreach(LobbyState.finished, _finished_game), class_name="saved-games"),
            rx.el.p(
                "Games that end in this browser are kept here, for review.", class_name="empty"
            ),
        ),
        class_name="finished",
    )


def _finished_game(game: rx.vars.ObjectVar[GameEntry]) -> rx.Component:
    about_id = f"finished-{game.id}"
    review = link_button("Review game", game.url, aria_describedby=about_id)
    return rx.el.li(_about(game, about_id), review, key=game.id)


def _about(game: rx.vars.ObjectVar[GameEntry], about_id: str) -> rx.Component:
    about = with_names(
        game.names,
        rx.el.strong(text(game.title)),
        rx.el.small(text(game.mode)),
        rx.cond(
            game.progress, rx.el.small(text(f"{game.progress} · "), Ago.create(seconds=game.age))
        ),
    )
    return rx.el.div(about, custom_attrs={"id": about_id})
