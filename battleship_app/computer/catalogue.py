"""The computer player of each game."""

from typing import Any

from battleship_app.computer.battleship.player import BattleshipComputer
from battleship_app.computer.connect_four.player import ConnectFourComputer
from battleship_app.computer.protocol import Computer

COMPUTERS: dict[str, Computer[Any]] = {
    "battleship": BattleshipComputer(),
    "connect-four": ConnectFourComputer(),
}
