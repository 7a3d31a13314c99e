"""The choices that every game offers: the opponent, the level and the clock."""

from battleship_app.computer.levels import Level
from battleship_app.games.records import TURN_SECONDS
from battleship_app.web.choices import Choice, Option

OPPONENT = Choice(
    "Who are you playing?",
    {
        "local": Option("Same screen"),
        "computer": Option("Computer"),
        "friend": Option("Friend"),
        "stranger": Option("Stranger"),
    },
    "local",
)

_DIFFICULTY = {Level.RECRUIT: "Easy", Level.OFFICER: "Medium", Level.ADMIRAL: "Hard"}


def level_choice(**does: str) -> Choice:
    """`does` ends a sentence that begins with each level's name."""
    options = {
        level.value: Option(_DIFFICULTY[level], f"{level.capitalize()} {does[level]}.")
        for level in Level
    }
    return Choice("Level", options, Level.OFFICER.value)


def clock_choice(default: str, then: str) -> Choice:
    options = {
        "off": Option("Off", "Take all the time you like.", "" if default == "off" else "no clock"),
        "on": Option(
            f"{TURN_SECONDS} seconds", f"When time is up, {then}.", f"{TURN_SECONDS} seconds a turn"
        ),
    }
    return Choice("Clock", options, default, is_rare=True)
