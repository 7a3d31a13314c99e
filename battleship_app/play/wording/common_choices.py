"""The choices that every game offers: the opponent, the level and the clock."""

from battleship_app.computer.levels import Level
from battleship_app.games.records import TURN_SECONDS
from battleship_app.web.choices import Choice, Option, Reach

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


_TIMED = f"{TURN_SECONDS} seconds a move"


def clock_choice(default: str, then: str) -> Choice:
    options = {
        "off": Option(
            "Take your time", "There is no clock.", "" if default == "off" else "no clock"
        ),
        "on": Option(_TIMED, f"When time is up, {then}.", _TIMED),
    }
    return Choice("Clock", options, default, Reach.FRIEND, is_rare=True)


def clock_with_friend(clock: Choice) -> Choice:
    """The same choice, with what it means for an invite."""
    hints = {
        "off": "Move when you like, over days. Not rated.",
        "on": "Play now, together. The usual rules are rated.",
    }
    options = {value: each._replace(hint=hints[value]) for value, each in clock.options.items()}
    return clock._replace(options=options)
