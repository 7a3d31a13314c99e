"""The lobby's form: who plays, by which rules, and the buttons that start a game."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import reflex as rx

from battleship_app.play.extras import Slot, slot
from battleship_app.play.lobby_state import LobbyState
from battleship_app.play.match.matches import LONGEST_GAME_NAME, LONGEST_PLAYER_NAME
from battleship_app.play.page_catalogue import PAGE_PARTS
from battleship_app.play.page_parts import for_kind
from battleship_app.play.wording.catalogue import PRESENTERS
from battleship_app.play.wording.plans import BUTTON, GAME
from battleship_app.web.choices import Choice, Option
from battleship_app.web.components.choice_fields import CHANGED, SCRIPT, choice_fields, value_now
from battleship_app.web.components.controls import button
from battleship_app.web.components.fields import choice_field, text_field
from battleship_app.web.components.scripts import Scripted, from_hook
from battleship_app.web.components.text import text

_PRESSED_BUTTON = from_hook("pressedButton", SCRIPT).to(str)
_RULES_OPEN = from_hook("rulesOpen", SCRIPT).to(bool)

_WHO = ("opponent", "level", "screen")
"""Every other choice is a rule."""

KIND = (CHANGED["game"] | LobbyState.chosen["game"]).to(str)


class _RulesButton(Scripted):
    library = SCRIPT
    tag = "RulesButton"


def chosen(kind: str, name: str) -> rx.Var[str]:
    """A choice's value as it stands in the browser."""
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
        slot(Slot.BELOW_START_BUTTON),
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


def rule_choices(kind: str) -> dict[str, Choice]:
    return {name: each for name, each in PRESENTERS[kind].choices.items() if name not in _WHO}


def _rules(kind: str) -> rx.Component:
    rules = rule_choices(kind)
    return rx.fragment(
        rx.el.div(
            rx.el.p(text(listed_terms(_terms(kind, rules), " · "))),
            _RulesButton.create(
                "Change rules", aria_controls="rules", class_name="button button-link"
            ),
            class_name="rules-line",
        ),
        _fields(kind, rules, class_name="rules", hidden=~_RULES_OPEN, custom_attrs={"id": "rules"}),
    )


def _terms(kind: str, choices: dict[str, Choice]) -> Iterator[Any]:
    for name, choice in choices.items():
        if not choice.has_own_field:
            yield term_of(choice.options, chosen(kind, name))


def term_of(options: dict[str, Option], value: rx.Var[str]) -> Any:
    """How the line of rules names the chosen option. It may be empty."""
    terms = {key: each.label if each.term is None else each.term for key, each in options.items()}
    return rx.Var.create(terms)[value]


def listed_terms(terms: Iterator[Any], separator: str) -> rx.Var[str]:
    return rx.Var.create(list(terms)).to(list[str]).filter().join(separator)
