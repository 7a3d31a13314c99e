"""The choices that every game offers: the opponent, the level and the clock."""

from battleship_app.computer.levels import Level
from battleship_app.games.records import TURN_SECONDS
from battleship_app.web.choices import Choice, Option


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
