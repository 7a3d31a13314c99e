"""The lobby, which is the front page."""

import reflex as rx

from battleship_app.components.controls import button
from battleship_app.components.fields import choice_field, text_field
from battleship_app.components.frame import frame, heading
from battleship_app.components.how_to_play import how_to_play
from battleship_app.components.kinds import for_kind
from battleship_app.components.pending_games import pending_games
from battleship_app.components.scripts import from_hook
from battleship_app.pages.catalogue import PAGE_PARTS
from battleship_app.pages.saved_games import finished_games, saved_games
from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.presenters.plans import BUTTON, GAME
from battleship_app.services.play.matches import LONGEST_GAME_NAME, LONGEST_PLAYER_NAME
from battleship_app.states.lobby import LobbyState

_SCRIPT = "$/public/scripts/choices.js"
_PRESSED_BUTTON = from_hook("pressedButton", _SCRIPT).to(str)
# Switched in the browser: during a round trip, a quick click would hit the old game's choices.
_SWITCHED_TO = from_hook("switchedGame", _SCRIPT).to(str)
_KIND = rx.cond(_SWITCHED_TO, _SWITCHED_TO, LobbyState.chosen["game"]).to(str)


def lobby_page() -> rx.Component:
    return frame(
        rx.cond(
            rx.State.is_hydrated & LobbyState.ready,
            rx.el.div(
                _intro(),
                _new_game(),
                rx.el.div(
                    rx.cond(LobbyState.games, saved_games(), for_kind(_KIND, _pieces)),
                    rx.el.section(
                        rx.el.h2("How to play"), for_kind(_KIND, _basics), class_name="card"
                    ),
                    finished_games(),
                    class_name="lobby-side",
                ),
                class_name="lobby",
                data_phase="lobby",
                data_screen="lobby",
            ),
        ),
        with_calls=False,
    )


def _intro() -> rx.Component:
    return rx.el.section(for_kind(_KIND, _pitch), pending_games(), class_name="intro")


def _pitch(kind: str) -> rx.Component:
    game, ways = PAGE_PARTS[kind], "Play two at one screen, against the computer, or online."
    return rx.fragment(
        heading(f"{game.slogan[0]} ", rx.el.em(game.slogan[1])),
        rx.el.p(f"{game.pitch} {ways}", class_name="lead"),
    )


def _pieces(kind: str) -> rx.Component:
    return PAGE_PARTS[kind].pieces()


def _basics(kind: str) -> rx.Component:
    return how_to_play(PAGE_PARTS[kind].basics, PAGE_PARTS[kind].legend())


def _choices(kind: str) -> rx.Component:
    choices = PRESENTERS[kind].choices.items()
    fields = (
        choice_field(name, each, rx.cond(_SWITCHED_TO, each.default, LobbyState.chosen[name]))
        for name, each in choices
    )
    return rx.el.div(*fields, key=kind, class_name="choices")


def _new_game() -> rx.Component:
    return rx.el.form(
        rx.el.h2("New game", class_name="visually-hidden"),
        choice_field("game", GAME, _KIND),
        for_kind(_KIND, _choices),
        rx.el.div(
            *(
                text_field(
                    f"Player {seat}",
                    f"player_{seat}",
                    max_length=LONGEST_PLAYER_NAME,
                    placeholder="Optional",
                )
                for seat in (1, 2)
            ),
            text_field("Game name", "name", max_length=LONGEST_GAME_NAME, placeholder="Optional"),
            class_name="names",
        ),
        rx.el.input(type="hidden", name=BUTTON, value=_PRESSED_BUTTON),
        rx.el.div(
            button("Start game", kind="primary", type="submit"),
            button(
                "Play online", type="submit", value="online", title="A rated game with a stranger"
            ),
            button(
                "Invite a friend", type="submit", value="invite", title="Online, with these choices"
            ),
            class_name="actions",
        ),
        on_submit=LobbyState.start_game.temporal,
        class_name="card new-game",
        aria_label="New game",
    )
