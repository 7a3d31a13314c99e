"""The front page."""

import reflex as rx

from battleship_app.components.controls import button
from battleship_app.components.frame import frame, heading
from battleship_app.components.how_to_play import how_to_play
from battleship_app.components.ships import roster
from battleship_app.games.battleship.rule_sets import TETRIS
from battleship_app.states.boards import ShipData, ship_data
from battleship_app.states.lobby import GameEntry, LobbyState


def lobby_page() -> rx.Component:
    return frame(
        rx.cond(
            rx.State.is_hydrated & LobbyState.ready,
            rx.el.div(
                _offer(),
                rx.el.div(
                    rx.cond(LobbyState.games, _saved_games()),
                    rx.el.section(rx.el.h2("How to play"), how_to_play(), class_name="card"),
                    class_name="lobby-side",
                ),
                class_name="lobby",
                data_phase="lobby",
            ),
        )
    )


def _offer() -> rx.Component:
    ships = rx.Var.create([ship_data(ship, False) for ship in TETRIS.ships]).to(list[ShipData])
    return rx.el.section(
        heading("Find their fleet ", rx.el.em("before they find yours")),
        rx.el.p(
            f"Two players, one screen, and an {TETRIS.size}×{TETRIS.size} sea "
            "with ships shaped like tetris blocks.",
            class_name="lead",
        ),
        roster(ships, "Each side's ships"),
        button("Start game", kind="primary", on_click=LobbyState.start_game.temporal),
        class_name="offer",
    )


def _saved_games() -> rx.Component:
    return rx.el.section(
        rx.el.h2("Unfinished games"),
        rx.el.ul(rx.foreach(LobbyState.games, _saved_game), class_name="saved-games"),
        class_name="card",
    )


def _saved_game(game: rx.vars.ObjectVar[GameEntry]) -> rx.Component:
    return rx.el.li(
        rx.el.div(
            rx.el.strong(game.title),
            rx.el.span(game.progress),
            custom_attrs={"id": f"saved-{game.id}"},
        ),
        rx.el.a(
            "Resume",
            href=game.url,
            class_name="button button-plain",
            aria_describedby=f"saved-{game.id}",
        ),
        key=game.id,
    )
