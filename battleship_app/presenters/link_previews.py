"""What a chat app shows for a pasted address. It is found from the path, and names nobody."""

import re
from typing import NamedTuple

DESCRIPTION = "Battleship with tetris-shaped ships: at one screen, against the computer, or online."


class Preview(NamedTuple):
    title: str
    line: str


_BY_PATH = {
    "/invite/[^/]+": Preview(
        "An invite to play · Battleship",
        "A friend invites you to a game. Open the link to accept. You need no account.",
    ),
    "/game/[^/]+/review": Preview(
        "A game’s review · Battleship", "Step through a finished game, move by move."
    ),
    "/daily": Preview(
        "The daily fleet · Battleship", "One hidden fleet, the same for everyone. You have one try."
    ),
    "/contest/(?!new/?$)[^/]+": Preview(
        "A contest · Battleship", "Everyone hunts the same fleets. Open the link to join."
    ),
    "/player/[^/]+": Preview("A player · Battleship", "Their ratings and their past games."),
    "/leaderboard": Preview("Leaderboard · Battleship", "The best rated players of each game."),
}


def link_preview(path: str) -> Preview:
    found = (each for pattern, each in _BY_PATH.items() if re.fullmatch(f"{pattern}/?", path))
    return next(found, Preview("Battleship", DESCRIPTION))
