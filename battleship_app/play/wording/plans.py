"""Turns a form's or an address's choices into a Plan."""

from collections.abc import Mapping

from pydantic import TypeAdapter, ValidationError

from battleship_app.computer.levels import Level
from battleship_app.errors import Refusal
from battleship_app.games.catalogue import KINDS
from battleship_app.play.match.new_match import Plan
from battleship_app.play.wording.catalogue import PRESENTERS
from battleship_app.web.choices import Choice, Option, Reach, chosen_from, tidied

GAME = Choice(
    "Game", {kind: Option(each.title) for kind, each in PRESENTERS.items()}, KINDS[0], Reach.QUEUE
)

_FREE_FIELDS = ("name", "player_1", "player_2")
_FORM = TypeAdapter(dict[str, str])


def preselected(query: Mapping[str, str], reach: Reach = Reach.LOCAL) -> dict[str, str]:
    """The value of each choice that has this reach. A missing or unknown one gets its default."""
    return chosen_from(_choices(tidied(query)), query, reach)


def plan_from(form: Mapping[str, str]) -> Plan:
    """Raises a Refusal for anything that the lobby does not offer."""
    choices = _choices(form)
    for name, value in form.items():
        if name not in _FREE_FIELDS and not (name in choices and choices[name].offers(value)):
            raise Refusal("That is not on offer. Reload the page, and choose again.")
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


def with_choice(
    chosen: Mapping[str, str], name: str, value: str, reach: Reach, picked: Mapping[str, str]
) -> dict[str, str]:
    """The choices after one change. Raises a Refusal.

    What the old option implied goes back to the value that the player last `picked`, if any.
    """
    choice = _choices(chosen)[name]
    if not choice.offers(value, reach):
        raise Refusal("That is not on offer. Reload the page, and choose again.")
    kept = {} if name == "game" else dict(chosen)
    for each in choice.options[chosen[name]].implies:
        kept[each] = picked.get(each, "")
    return preselected({**kept, **choice.options[value].implies, name: value}, reach)


def stored_form(saved: str) -> dict[str, str] | None:
    """A form that a browser has kept as JSON. None unless the lobby still offers all of it."""
    try:
        form = _FORM.validate_json(saved)
        form.pop("button", None)  # browsers have this field stored from earlier releases
        plan_from(form)
    except (ValidationError, Refusal):
        return None
    return form


def _choices(asked: Mapping[str, str]) -> dict[str, Choice]:
    presenter = PRESENTERS.get(asked.get("game", ""), PRESENTERS[GAME.default])
    return {"game": GAME} | presenter.choices
