"""The lobby's form: who plays, by which rules, and the buttons that start a game."""

from collections.abc import Iterator
from typing import Any

import reflex as rx

from battleship_app.components.controls import button
from battleship_app.components.fields import choice_field, text_field
from battleship_app.components.kinds import for_kind
from battleship_app.components.scripts import Scripted, from_hook
from battleship_app.components.text import text
from battleship_app.games.timing import TURN_SECONDS
from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.presenters.choices import Choice, Reach
from battleship_app.presenters.plans import BUTTON, GAME
from battleship_app.services.play.matches import LONGEST_GAME_NAME, LONGEST_PLAYER_NAME
from battleship_app.states.lobby import LobbyState

_SCRIPT = "$/public/scripts/choices.js"
_PRESSED_BUTTON = from_hook("pressedButton", _SCRIPT).to(str)
_RULES_OPEN = from_hook("rulesOpen", _SCRIPT).to(bool)
# Changed in the browser: during a round trip, a quick click would hit the old game's choices.
_CHANGED = from_hook("changedChoices", _SCRIPT).to(dict[str, str])

_WHO = ("opponent", "level", "screen")
"""Every other choice is a rule."""

KIND = (_CHANGED["game"] | LobbyState.chosen["game"]).to(str)


class _RulesButton(Scripted):
    library = _SCRIPT
    tag = "RulesButton"


def chosen(kind: str, name: str) -> rx.Var[str]:
    """A choice's value now. It carries over to another game that has the same option."""
    is_offered = rx.Var.create(list(PRESENTERS[kind].choices[name].options)).contains(
        _CHANGED[name]
    )
    return rx.cond(is_offered, _CHANGED[name], LobbyState.chosen_for[kind][name]).to(str)


def new_game() -> rx.Component:
    return rx.el.form(
        rx.el.h2("New game", class_name="visually-hidden"),
        choice_field("game", GAME, KIND),
        for_kind(KIND, _who),
        _names(),
        for_kind(KIND, _rules),
        rx.el.input(type="hidden", name=BUTTON, value=_PRESSED_BUTTON),
        button("Start game", kind="primary", type="submit"),
        rx.el.div(
            rx.el.p(f"Or play online, with {TURN_SECONDS} seconds a turn:"),
            _online_way("Invite a friend", "invite", "By link, with these rules"),
            _online_way("Play online", "online", "Rated, with a stranger"),
            for_kind(KIND, _left_out),
            rx.el.p("The names above are not used online.", class_name="names-note"),
            class_name="online-ways",
        ),
        on_submit=LobbyState.start_game.temporal,
        class_name="card new-game",
        aria_label="New game",
    )


def _fields(kind: str, choices: dict[str, Choice], **props: Any) -> rx.Component:
    fields = (choice_field(name, each, chosen(kind, name)) for name, each in choices.items())
    return rx.el.div(*fields, key=kind, **props)


def _who(kind: str) -> rx.Component:
    choices = {name: each for name, each in PRESENTERS[kind].choices.items() if name in _WHO}
    return _fields(kind, choices, class_name="choices")


def _names() -> rx.Component:
    players = (
        text_field(
            f"Player {seat}",
            f"player_{seat}",
            max_length=LONGEST_PLAYER_NAME,
            placeholder="Optional",
        )
        for seat in (1, 2)
    )
    game = text_field("Game name", "name", max_length=LONGEST_GAME_NAME, placeholder="Optional")
    return rx.el.div(*players, game, class_name="names")


def _rules_of(kind: str) -> dict[str, Choice]:
    return {name: each for name, each in PRESENTERS[kind].choices.items() if name not in _WHO}


def _rules(kind: str) -> rx.Component:
    rules = _rules_of(kind)
    return rx.fragment(
        rx.el.div(
            rx.el.p(text(_listed(_terms(kind, rules), " · "))),
            _RulesButton.create(
                "Change rules", aria_controls="rules", class_name="button button-link"
            ),
            class_name="rules-line",
        ),
        _fields(kind, rules, class_name="rules", hidden=~_RULES_OPEN, custom_attrs={"id": "rules"}),
    )


def _left_out(kind: str) -> rx.Component:
    unrated = {name: each for name, each in _rules_of(kind).items() if each.reach is Reach.FRIEND}
    listed = _listed(_terms(kind, unrated, with_defaults=False), ", ")
    return rx.cond(
        listed,
        rx.el.p(text(f"Rated games have the standard rules, so Play online leaves out: {listed}.")),
    )


def _terms(kind: str, choices: dict[str, Choice], with_defaults: bool = True) -> Iterator[Any]:
    for name, choice in choices.items():
        terms = {
            value: option.label if option.term is None else option.term
            for value, option in choice.options.items()
            if with_defaults or value != choice.default
        }
        yield rx.Var.create(terms)[chosen(kind, name)]


def _listed(terms: Iterator[Any], separator: str) -> rx.Var[str]:
    return rx.Var.create(list(terms)).to(list[str]).filter().join(separator)


def _online_way(label: str, value: str, hint: str) -> rx.Component:
    return rx.el.div(
        button(label, type="submit", value=value, aria_describedby=f"hint-{value}"),
        rx.el.small(hint, custom_attrs={"id": f"hint-{value}"}),
    )
