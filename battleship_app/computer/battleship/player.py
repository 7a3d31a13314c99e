"""Battleship's implementation of the Computer protocol: set-ups as JSON, moves as text."""

from random import Random

from battleship_app.computer.battleship.analyst import BattleshipAnalyst
from battleship_app.computer.battleship.hiding import hide_fleet
from battleship_app.computer.levels import Level
from battleship_app.games.battleship.battle import BattleView, move_at
from battleship_app.games.battleship.options import rules_of
from battleship_app.games.battleship.rulebook import fleet_to_json
from battleship_app.games.protocol import Json, Options, Seat


class BattleshipComputer:
    analyst = BattleshipAnalyst()

    def set_up(self, options: Options, level: Level, rng: Random) -> Json:
        return fleet_to_json(hide_fleet(rules_of(options), level, rng))

    def choose_move(self, view: BattleView, seat: Seat, level: Level, seed: int) -> str:
        # Imported here, so that only the pool's processes load NumPy.
        from battleship_app.computer.battleship.targeting import choose_targets

        chart = view.waters_of(seat.other)
        return move_at(choose_targets(chart, level, view.shots_due, Random(seed)))
