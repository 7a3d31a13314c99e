"""The lobby's form: who plays, by which rules, and the buttons that start a game."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import reflex as rx

from battleship_app.components.choices import CHANGED, SCRIPT, choice_fields, value_now
from battleship_app.components.controls import button
from battleship_app.components.fields import choice_field, text_field
from battleship_app.components.kinds import for_kind
from battleship_app.components.scripts import Scripted, from_hook
from battleship_app.components.text import text
from battleship_app.games.records import TURN_SECONDS
from battleship_app.pages.catalogue import PAGE_PARTS
from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.presenters.choices import Choice, Option, Reach
from battleship_app.presenters.plans import BUTTON, GAME
from battleship_app.services.play.matches import LONGEST_GAME_NAME, LONGEST_PLAYER_NAME
from battleship_app.states.lobby import LobbyState

_PRESSED_BUTTON = from_hook("pressedButton", SCRIPT).to(str)
_RULES_OPEN = from_hook("rulesOpen", SCRIPT).to(bool)

_WHO = ("opponent", "level", "screen")
"""Every other choice is a rule."""

KIND = (CHANGED["game"] | LobbyState.chosen["game"]).to(str)


class _RulesButton(Scripted):
    library = SCRIPT
    tag = "RulesButton"


def chosen(kind: str, name: str) -> rx.Var[str]:
    return value_now(name, PRESENTERS[kind].choices[name], LobbyState.chosen_for[kind][name])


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
    fields = choice_fields(choices, partial(chosen, kind), PAGE_PARTS[kind].editor)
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
    listed = _listed(_unrated_terms(kind), ", ")
    return rx.cond(
        listed,
        rx.el.p(text(f"Rated games have the standard rules, so Play online leaves out: {listed}.")),
    )


def _terms(kind: str, choices: dict[str, Choice]) -> Iterator[Any]:
    for name, choice in choices.items():
        if not choice.has_own_field:
            yield _term(choice.options, chosen(kind, name))


def _term(options: dict[str, Option], value: rx.Var[str]) -> Any:
    terms = {key: each.label if each.term is None else each.term for key, each in options.items()}
    return rx.Var.create(terms)[value]


def _unrated_terms(kind: str) -> Iterator[Any]:
    for name, choice in _rules_of(kind).items():
        value = chosen(kind, name)
        if choice.reach is Reach.FRIEND:
            yield rx.cond(value == _standard(kind, name), "", _term(choice.options, value))
        elif local := {
            key: each for key, each in choice.options.items() if each.reach < Reach.QUEUE
        }:
            yield _term(local, value)


def _standard(kind: str, name: str) -> Any:
    """The value that another choice implies for this one, or else its default."""
    value = PRESENTERS[kind].choices[name].default
    for other, choice in PRESENTERS[kind].choices.items():
        for key, option in choice.options.items():
            if name in option.implies:
                value = rx.cond(chosen(kind, other) == key, option.implies[name], value)
    return value


def _listed(terms: Iterator[Any], separator: str) -> rx.Var[str]:
    return rx.Var.create(list(terms)).to(list[str]).filter().join(separator)


def _online_way(label: str, value: str, hint: str) -> rx.Component:
    return rx.el.div(
        button(label, type="submit", value=value, aria_describedby=f"hint-{value}"),
        rx.el.small(hint, custom_attrs={"id": f"hint-{value}"}),
    )
