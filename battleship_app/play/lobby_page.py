"""The lobby, which is the front page: a new game, and this browser's earlier ones."""

import reflex as rx

from battleship_app.play.extras import SAVED_GAMES_SLOT_IS_USED, Slot, slot
from battleship_app.play.lobby_state import LobbyState
from battleship_app.play.new_game_form import KIND, chosen, new_game
from battleship_app.play.page_catalogue import PAGE_PARTS
from battleship_app.play.page_parts import for_kind, how_to_play
from battleship_app.play.wording.catalogue import PRESENTERS
from battleship_app.play.wording.lobby_text import GameEntry
from battleship_app.web.components.controls import button, link_button, question
from battleship_app.web.components.frame import frame, heading
from battleship_app.web.components.text import text, with_names
from battleship_app.web.components.timers import Ago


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
    has_saved_games = LobbyState.games.bool()
    for is_used in SAVED_GAMES_SLOT_IS_USED:
        has_saved_games |= is_used
    return rx.el.div(
        slot(Slot.ABOVE_FORM),
        new_game(),
        slot(Slot.BELOW_FORM),
        rx.cond(LobbyState.last_terms, _play_again()),
        rx.cond(has_saved_games, _saved_games()),
        slot(Slot.LOBBY_CARDS),
        _finished_games(),
        slot(Slot.LOBBY_FOOT),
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


def _saved_games() -> rx.Component:
    return rx.el.section(
        rx.el.h2("Waiting for you", tab_index=-1),
        rx.el.ul(
            slot(Slot.SAVED_GAMES),
            rx.foreach(LobbyState.games, _saved_game),
            class_name="saved-games",
        ),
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


def _finished_games() -> rx.Component:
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
