"""The choices for a new game. A choice's name is also the name of its query parameter."""

from enum import IntEnum
from typing import NamedTuple

from battleship_app.computer.levels import Level
from battleship_app.games.timing import TURN_SECONDS


class Option(NamedTuple):
    label: str
    hint: str = ""
    term: str | None = None
    """Its words in the lobby's line of rules, if not its label. Empty for none."""


class Reach(IntEnum):
    """Where a choice is offered. Each level includes those below it."""

    LOCAL = 0
    FRIEND = 1
    QUEUE = 2


class Choice(NamedTuple):
    label: str
    options: dict[str, Option]
    default: str
    reach: Reach = Reach.LOCAL


def opponent_choice(computer: str) -> Choice:
    options = {
        "local": Option("Same screen", "Two of you, here."),
        "computer": Option("Computer", computer),
    }
    return Choice("Who are you playing?", options, "local")


def level_choice(**hints: str) -> Choice:
    options = {level.value: Option(level.capitalize(), hints[level]) for level in Level}
    return Choice("Level", options, Level.OFFICER.value)


def clock_choice(default: str, then: str) -> Choice:
    options = {
        "off": Option("Off", "Take all the time you like.", "no clock"),
        "on": Option(
            f"{TURN_SECONDS} seconds", f"When time is up, {then}.", f"{TURN_SECONDS} seconds a turn"
        ),
    }
    return Choice("Clock", options, default)
