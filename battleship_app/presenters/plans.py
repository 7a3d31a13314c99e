"""Turns a form's or an address's choices into a Plan."""

from collections.abc import Mapping

from pydantic import TypeAdapter, ValidationError

from battleship_app.computer.levels import Level
from battleship_app.errors import Refusal
from battleship_app.games.catalogue import KINDS
from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.presenters.choices import Choice, Option, Reach
from battleship_app.services.play.new_match import Plan

GAME = Choice(
    "Game", {kind: Option(each.title) for kind, each in PRESENTERS.items()}, KINDS[0], Reach.QUEUE
)

BUTTON = "button"
"""The field that says which button sent the form."""

_FREE_FIELDS = ("name", "player_1", "player_2", BUTTON)
_FORM = TypeAdapter(dict[str, str])


def preselected(query: Mapping[str, str], reach: Reach = Reach.LOCAL) -> dict[str, str]:
    """The value of each choice that has this reach. A missing or unknown one gets its default."""
    asked = {name.lower(): value.strip().lower() for name, value in query.items()}
    return {
        name: asked[name] if asked.get(name) in choice.options else choice.default
        for name, choice in _choices(asked).items()
        if choice.reach >= reach
    }


def plan_from(form: Mapping[str, str]) -> Plan:
    """Raises a Refusal for anything that the lobby does not offer."""
    choices = _choices(form)
    for name, value in form.items():
        if name not in _FREE_FIELDS and not (name in choices and value in choices[name].options):
            raise Refusal("The lobby does not offer that. Reload the page, and choose again.")
    chosen = preselected(form)
    return Plan(
        kind=chosen["game"],
        options=PRESENTERS[chosen["game"]].options(chosen),
        level=Level(chosen["level"]) if chosen["opponent"] == "computer" else None,
        by_hand=chosen.get("placement") == "manual",
        clock=chosen["clock"] == "on",
        name=form.get("name", ""),
        player_names=(form.get("player_1", ""), form.get("player_2", "")),
        side_by_side=chosen["opponent"] == "local" and chosen.get("screen") == "together",
    )


def stored_form(saved: str) -> dict[str, str] | None:
    """A form that a browser has kept as JSON. None unless the lobby still offers all of it."""
    try:
        plan_from(form := _FORM.validate_json(saved))
    except (ValidationError, Refusal):
        return None
    return form


def _choices(asked: Mapping[str, str]) -> dict[str, Choice]:
    presenter = PRESENTERS.get(asked.get("game", ""), PRESENTERS[GAME.default])
    return {"game": GAME} | presenter.choices
