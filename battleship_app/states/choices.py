"""What the lobby offers. A choice's name and values are also its query parameter's."""

from collections.abc import Mapping
from typing import NamedTuple

from battleship_app.computer.levels import Level
from battleship_app.games.battleship.firing import SALVO_SHOTS
from battleship_app.games.battleship.rule_sets import RULE_SETS
from battleship_app.games.protocol import Refusal
from battleship_app.games.timing import TURN_SECONDS
from battleship_app.services.dealing import Plan


class Option(NamedTuple):
    label: str
    hint: str


class Choice(NamedTuple):
    label: str
    options: dict[str, Option]
    default: str


CHOICES = {
    "opponent": Choice(
        "Opponent",
        {
            "local": Option("Two players", "Take turns at this screen."),
            "computer": Option("Computer", "It sees no more than you do."),
        },
        "local",
    ),
    "level": Choice(
        "Level",
        {
            Level.RECRUIT.value: Option("Recruit", "Fires at random, but follows up a hit."),
            Level.OFFICER.value: Option("Officer", "Hunts on a pattern, and finishes the job."),
            Level.ADMIRAL.value: Option("Admiral", "Plays the odds, and hides its fleet well."),
        },
        Level.OFFICER.value,
    ),
    "rules": Choice(
        "Rules",
        {
            name: Option(rules.title, f"{rules.size}×{rules.size} grid, {len(rules.ships)} ships.")
            for name, rules in RULE_SETS.items()
        },
        "tetris",
    ),
    "firing": Choice(
        "Firing",
        {
            "single": Option("Single", "One shot a turn."),
            "salvo": Option("Salvo", f"{SALVO_SHOTS} shots a turn, which land together."),
            "streak": Option("Streak", "A hit earns another shot."),
        },
        "single",
    ),
    "placement": Choice(
        "Placement",
        {
            "random": Option("Random", "Your fleet is placed for you."),
            "manual": Option("Place your own", "Drag and turn your ships."),
        },
        "random",
    ),
    "touching": Choice(
        "Touching",
        {
            "yes": Option("Allowed", "Ships may lie side by side."),
            "no": Option("No touching", "Ships keep a cell apart, corners too."),
        },
        "yes",
    ),
    "clock": Choice(
        "Clock",
        {
            "off": Option("Off", "Take all the time you like."),
            "on": Option(f"{TURN_SECONDS} seconds", "When time is up, a random shot is fired."),
        },
        "off",
    ),
}

BUTTON = "button"
"""The field that says which button sent the form."""

_FREE_FIELDS = ("name", "player_1", "player_2", BUTTON)


def preselected(query: Mapping[str, str]) -> dict[str, str]:
    """A default stands in for a value that is missing or not understood."""
    asked = {name.lower(): value.strip().lower() for name, value in query.items()}
    return {
        name: asked[name] if asked.get(name) in choice.options else choice.default
        for name, choice in CHOICES.items()
    }


def plan_from(form: Mapping[str, str]) -> Plan:
    """Raises a Refusal for anything that the lobby does not offer."""
    for name, value in form.items():
        if name not in _FREE_FIELDS and not (name in CHOICES and value in CHOICES[name].options):
            raise Refusal("The lobby does not offer that. Reload the page, and choose again.")
    chosen = preselected(form)
    return Plan(
        kind="battleship",
        options={
            "rules": chosen["rules"],
            "firing": chosen["firing"],
            "touching": chosen["touching"] == "yes",
        },
        level=Level(chosen["level"]) if chosen["opponent"] == "computer" else None,
        by_hand=chosen["placement"] == "manual",
        clock=chosen["clock"] == "on",
        name=form.get("name", ""),
        player_names=(form.get("player_1", ""), form.get("player_2", "")),
    )
