"""The games that can be played."""

from battleship_app.games.battleship import rulebook as battleship
from battleship_app.games.connect_four import rulebook as connect_four
from battleship_app.games.protocol import Rulebook

RULEBOOKS: dict[str, Rulebook] = {
    "battleship": battleship.RULEBOOK,
    "connect-four": connect_four.RULEBOOK,
}
KINDS = tuple(RULEBOOKS)
"""The names of the games, as saved with a match. The first is the default."""
