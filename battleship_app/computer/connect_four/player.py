"""Connect Four's implementation of the Computer protocol."""

from random import Random

from battleship_app.computer.connect_four.levels import choose_column
from battleship_app.computer.levels import Level
from battleship_app.computer.protocol import Computer
from battleship_app.games.connect_four.rack import Rack
from battleship_app.games.connect_four.rulebook import RULEBOOK
from battleship_app.games.protocol import Json, Options, Seat


class ConnectFourComputer:
    analyst = None

    def set_up(self, options: Options, level: Level, rng: Random) -> Json:
        return RULEBOOK.set_up(options, rng)

    def choose_move(self, view: Rack, seat: Seat, level: Level, seed: int) -> str:
        return choose_column(view, level, Random(seed))


PLAYER: Computer[Rack] = ConnectFourComputer()
