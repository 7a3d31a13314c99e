"""Where each level drops its disc, and Connect Four's implementation of `Computer`."""

from random import Random

from battleship_app.computer.connect_four.analyst import ConnectFourAnalyst
from battleship_app.computer.connect_four.bitboards import (
    ALL,
    column_of,
    discs_in,
    each_of,
    playable,
    threats,
)
from battleship_app.computer.connect_four.search import WORTH, Search, safe_moves
from battleship_app.computer.levels import Level
from battleship_app.games.connect_four.rack import Rack
from battleship_app.games.connect_four.rulebook import RULEBOOK
from battleship_app.games.protocol import Json, Options, Seat

ADMIRAL_NODES = 100_000
"""Positions to search: about a second. A time limit would make moves depend on the machine."""
OFFICER_DEPTH = 2
OFFICER_WHIM = 6
"""Officer adds a random amount up to this to each move's value."""
RECRUIT_NOTICES = 0.7
"""The chance that Recruit blocks a line that the opponent is about to complete."""


def choose_column(rack: Rack, level: Level, rng: Random, nodes: int = ADMIRAL_NODES) -> str:
    own, taken = discs_in(rack)
    danger = threats(own ^ taken) & (ALL ^ taken)
    moves = each_of(playable(taken))
    blocks = each_of(playable(taken) & danger)
    if wins := each_of(playable(taken) & threats(own)):
        return column_of(rng.choice(wins))
    if level is Level.RECRUIT:
        return column_of(_recruit(moves, blocks, rng))
    safe = each_of(safe_moves(taken, danger))
    if len(safe) < 2:
        return column_of(rng.choice(safe or blocks or moves))
    if level is Level.OFFICER:
        return column_of(_officer(own, taken, safe, rng))
    safe.sort(key=lambda move: rng.random() - WORTH[move])
    return column_of(Search(nodes).best_move(own, taken, safe))


def _recruit(moves: list[int], blocks: list[int], rng: Random) -> int:
    """Prefers the middle columns, and does not check whether its move lets the opponent win."""
    if blocks and rng.random() < RECRUIT_NOTICES:
        return rng.choice(blocks)
    return rng.choices(moves, [WORTH[move] for move in moves])[0]


def _officer(own: int, taken: int, moves: list[int], rng: Random) -> int:
    search = Search(ADMIRAL_NODES, sees_threats=False)

    def appeal(move: int) -> float:
        return search.value_of(own, taken, move, OFFICER_DEPTH) + rng.uniform(0, OFFICER_WHIM)

    return max(moves, key=appeal)


class ConnectFourComputer:
    analyst = ConnectFourAnalyst()

    def set_up(self, options: Options, level: Level, rng: Random) -> Json:
        return RULEBOOK.set_up(options, rng)

    def choose_move(self, view: Rack, seat: Seat, level: Level, seed: int) -> str:
        return choose_column(view, level, Random(seed))
