"""The lobby's form: whom you play, the one choice that goes with that, the rules, and a button."""

from functools import partial
from typing import Any

import reflex as rx

from battleship_app.games.records import TURN_SECONDS
from battleship_app.play.extras import Slot, slot
from battleship_app.play.lobby_state import LobbyState
from battleship_app.play.match.matches import LONGEST_GAME_NAME, LONGEST_PLAYER_NAME
from battleship_app.play.page_catalogue import PAGE_PARTS
from battleship_app.play.page_parts import for_kind
from battleship_app.play.wording.catalogue import PRESENTERS
from battleship_app.play.wording.common_choices import OPPONENT, clock_with_friend
from battleship_app.play.wording.plans import GAME
from battleship_app.web.choices import Reach
from battleship_app.web.components.choice_fields import (
    CHANGED,
    rules_fields,
    rules_line,
    rules_terms,
    value_now,
)
from battleship_app.web.components.controls import button
from battleship_app.web.components.fields import choice_field, text_field
from battleship_app.web.components.text import text
from battleship_app.web.page_state import PageState

KIND = (CHANGED["game"] | LobbyState.chosen["game"]).to(str)
_OPPONENT = value_now("opponent", OPPONENT, LobbyState.chosen["opponent"])
_IS_LOCAL = (_OPPONENT == "local") | (_OPPONENT == "computer")
_IS_FRIEND = _OPPONENT == "friend"
_IS_STRANGER = _OPPONENT == "stranger"

_FOR_OPPONENT = {"screen": "local", "level": "computer"}
"""The choices that go with one opponent. The others are rules."""


def chosen(kind: str, name: str) -> rx.Var[str]:
    """A choice's value as it stands in the browser."""
    return value_now(name, PRESENTERS[kind].choices[name], LobbyState.chosen_for[kind][name])


def chosen_placement() -> rx.Var[str]:
    """Battleship's choice of placing, even while another game is on show."""
    (kind,) = (kind for kind, each in PRESENTERS.items() if "placement" in each.choices)
    return chosen(kind, "placement")


def new_game() -> rx.Component:
    label = rx.match(
        _OPPONENT, ("friend", "Invite a friend"), ("stranger", "Play online"), "Start game"
    )
    return rx.el.form(
        rx.el.h2("New game", class_name="visually-hidden"),
        choice_field("game", GAME, KIND),
        choice_field("opponent", OPPONENT, _OPPONENT, _tile_picture),
        for_kind(KIND, _for_opponent),
        for_kind(KIND, _rules),
        button(label, kind="primary", type="submit"),
        on_submit=LobbyState.start_game.temporal,
        class_name="card new-game",
        aria_label="New game",
        data_opponent=_OPPONENT,
    )


def _tile_picture(opponent: str) -> rx.Component:
    icon = rx.el.span(class_name="opponent-icon", data_icon=opponent)
    return rx.fragment(icon, slot(Slot.STRANGER_TILE)) if opponent == "stranger" else icon


def _for_opponent(kind: str) -> rx.Component:
    choices = PRESENTERS[kind].choices
    fields = (
        choice_field(name, choices[name], chosen(kind, name), hidden=opponent != _OPPONENT)
        for name, opponent in _FOR_OPPONENT.items()
        if name in choices
    )
    log_in = rx.cond(PageState.username, "", " You need to log in.")
    note = rx.match(
        _OPPONENT,
        ("local", "" if "screen" in choices else "Two players take turns, here."),
        ("stranger", f"Play whoever comes next, for a rating.{log_in}"),
        "",
    )
    clock = choice_field("clock", clock_with_friend(choices["clock"]), chosen(kind, "clock"))
    return rx.el.div(
        *fields,
        rx.cond(_IS_FRIEND, clock),
        rx.cond(note, rx.el.p(text(note))),
        class_name="for-opponent",
    )


def _rules(kind: str) -> rx.Component:
    rules = {
        name: choice
        for name, choice in PRESENTERS[kind].choices.items()
        if name != "opponent" and name not in _FOR_OPPONENT
    }
    parts, picked = PAGE_PARTS[kind].rules, partial(chosen, kind)

    def applies(name: str) -> Any:
        """The Friend tile has the clock itself, and a stranger's game has the standard rules."""
        if name == "clock":
            return _IS_LOCAL
        return rx.Var.create(True) if rules[name].reach is Reach.QUEUE else ~_IS_STRANGER

    def in_force(name: str) -> rx.Var[str]:
        rated = [value for value in rules[name].options if rules[name].offers(value, Reach.QUEUE)]
        if len(rated) == len(rules[name].options):
            return picked(name)
        is_left_out = _IS_STRANGER & ~rx.Var.create(rated).contains(picked(name))
        return rx.cond(is_left_out, rules[name].default, picked(name)).to(str)

    clock = rx.cond(_IS_STRANGER, f"{TURN_SECONDS} seconds a move", "")
    return rx.fragment(
        rules_line(
            [*rules_terms(rules, in_force, applies), clock],
            is_open=parts.shows_editor(picked),
            can_change=_IS_LOCAL if list(rules) == ["clock"] else True,
            shortcut=rx.cond(_IS_FRIEND & (picked("clock") == "off"), parts.shortcut(picked)),
        ),
        rules_fields(rules, picked, parts, _names(), applies=applies),
    )


def _names() -> rx.Component:
    players = (
        text_field(
            f"Player {seat}",
            f"player_{seat}",
            max_length=LONGEST_PLAYER_NAME,
            placeholder="Name",
        )
        for seat in (1, 2)
    )
    game = text_field("Game name", "name", max_length=LONGEST_GAME_NAME, placeholder="Optional")
    return rx.el.div(*players, game, class_name="names", hidden=~_IS_LOCAL)
