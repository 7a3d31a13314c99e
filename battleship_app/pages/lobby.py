"""The lobby, which is the front page."""

import reflex as rx

from battleship_app.components.controls import button
from battleship_app.components.frame import frame, heading
from battleship_app.components.how_to_play import how_to_play
from battleship_app.components.kinds import for_kind
from battleship_app.components.pending_games import pending_games
from battleship_app.components.text import text, with_names
from battleship_app.pages.admin.page import admin_card
from battleship_app.pages.catalogue import PAGE_PARTS
from battleship_app.pages.contests.lobby import (
    OwnContestsState,
    contests_card,
    daily_card,
    own_contests,
)
from battleship_app.pages.new_game import KIND, chosen, new_game
from battleship_app.pages.queue import queued_players
from battleship_app.pages.record import record_card
from battleship_app.pages.saved_games import finished_games, saved_games
from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.states.lobby import LobbyState


def lobby_page() -> rx.Component:
    lobby = rx.el.div(
        rx.el.section(for_kind(KIND, _pitch), class_name="intro"),
        _main(),
        rx.el.div(
            for_kind(KIND, lambda kind: PAGE_PARTS[kind].pieces()),
            rx.el.section(rx.el.h2("How to play"), for_kind(KIND, _basics), class_name="card"),
            class_name="lobby-side",
        ),
        class_name="lobby",
        data_phase="lobby",
        data_screen="lobby",
    )
    return frame(rx.cond(rx.State.is_hydrated & LobbyState.ready, lobby), with_banners=False)


def _main() -> rx.Component:
    has_unfinished = LobbyState.games.bool() | OwnContestsState.own_contests.bool()
    return rx.el.div(
        pending_games(),
        new_game(),
        queued_players(),
        rx.cond(LobbyState.last_terms, _play_again()),
        rx.cond(has_unfinished, saved_games(own_contests())),
        daily_card(),
        contests_card(),
        record_card(),
        finished_games(),
        admin_card(),
        class_name="lobby-main",
    )


def _pitch(kind: str) -> rx.Component:
    game = PAGE_PARTS[kind]
    return rx.fragment(
        heading(f"{game.slogan[0]} ", rx.el.em(game.slogan[1])),
        rx.el.p(game.pitch, class_name="lead"),
    )


def _play_again() -> rx.Component:
    return rx.el.section(
        rx.el.div(
            rx.el.h2("Your last set-up"),
            with_names(LobbyState.last_names, text(LobbyState.last_terms)),
            custom_attrs={"id": "last-set-up"},
        ),
        button(
            "Play again", on_click=LobbyState.play_again.temporal, aria_describedby="last-set-up"
        ),
        class_name="card lobby-row play-again",
    )


def _basics(kind: str) -> rx.Component:
    game = PAGE_PARTS[kind]
    screen = chosen(kind, "screen") if "screen" in PRESENTERS[kind].choices else "handover"
    way = rx.cond(chosen(kind, "opponent") == "computer", "computer", screen)
    last_step = rx.Var.create(dict(game.ways))[way]
    steps = rx.Var.create([*game.basics, last_step]).to(list[str]).filter()
    return how_to_play(steps, game.legend())
