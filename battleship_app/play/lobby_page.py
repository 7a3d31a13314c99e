"""The lobby, which is the front page: a picture, this browser's unfinished games, and a new one."""

import reflex as rx

from battleship_app.play.extras import Slot, slot
from battleship_app.play.game_lists import finished_games, games_to_resume
from battleship_app.play.lobby_state import LobbyState
from battleship_app.play.new_game_form import KIND, chosen, new_game
from battleship_app.play.page_catalogue import PAGE_PARTS
from battleship_app.play.page_parts import for_kind, help_dialog, how_to_play
from battleship_app.play.wording.catalogue import PRESENTERS
from battleship_app.web.components.controls import button, menu
from battleship_app.web.components.frame import frame, heading


def lobby_page() -> rx.Component:
    lobby = rx.el.div(
        rx.el.section(for_kind(KIND, _intro), class_name="intro"),
        rx.el.div(
            slot(Slot.ABOVE_FORM),
            games_to_resume(),
            new_game(),
            slot(Slot.BELOW_FORM),
            rx.el.div(slot(Slot.LOBBY_CARDS), class_name="lobby-cards"),
            finished_games(),
            slot(Slot.LOBBY_FOOT),
            class_name="lobby-main",
        ),
        help_dialog(for_kind(KIND, _basics)),
        class_name="lobby",
        data_phase="lobby",
        data_screen="lobby",
    )
    is_ready = rx.State.is_hydrated & LobbyState.ready
    links = menu(button("How to play", kind="quiet", data_opens="help"), slot(Slot.LOBBY_LINKS))
    return frame(rx.cond(is_ready, lobby), tools=(rx.cond(is_ready, links),), with_banners=False)


def _intro(kind: str) -> rx.Component:
    game = PAGE_PARTS[kind]
    return rx.fragment(
        heading(f"{game.slogan[0]} ", rx.el.em(game.slogan[1])),
        rx.el.div(game.picture(), class_name="lobby-picture", aria_hidden="true"),
    )


def _basics(kind: str) -> rx.Component:
    game = PAGE_PARTS[kind]
    screen = chosen(kind, "screen") if "screen" in PRESENTERS[kind].choices else "handover"
    opponent = chosen(kind, "opponent")
    last_step = rx.Var.create(dict(game.ways))[rx.cond(opponent == "local", screen, opponent)]
    steps = rx.Var.create([*game.basics, last_step]).to(list[str]).filter()
    return how_to_play(steps, game.legend())
