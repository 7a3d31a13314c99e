"""The choices for a new game. A choice's name is also the name of its query parameter."""

from enum import IntEnum
from typing import NamedTuple

from battleship_app.computer.levels import Level
from battleship_app.games.timing import TURN_SECONDS


class Option(NamedTuple):
    label: str
    hint: str = ""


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
        "local": Option("Two players", "Take turns at this screen."),
        "computer": Option("Computer", computer),
    }
    return Choice("Opponent", options, "local")


def level_choice(**hints: str) -> Choice:
    options = {level.value: Option(level.capitalize(), hints[level]) for level in Level}
    return Choice("Level", options, Level.OFFICER.value)


def clock_choice(default: str, then: str) -> Choice:
    options = {
        "off": Option("Off", "Take all the time you like."),
        "on": Option(f"{TURN_SECONDS} seconds", f"When time is up, {then}."),
    }
    return Choice("Clock", options, default)
