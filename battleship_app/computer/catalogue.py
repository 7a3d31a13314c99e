"""The computer player of each game."""

from battleship_app.computer.protocol import Computer
from battleship_app.games.catalogue import from_each_game

COMPUTERS: dict[str, Computer] = from_each_game("computer", "player")
