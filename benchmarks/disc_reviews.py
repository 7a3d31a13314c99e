"""The CPU time of a Connect Four review, beside that of Admiral choosing the same game's moves."""

import time
from random import Random
from typing import NamedTuple

from battleship_app.computer.connect_four.analyst import STAGE, ConnectFourAnalyst
from battleship_app.computer.connect_four.player import choose_column
from battleship_app.computer.levels import Level
from battleship_app.games.connect_four.rack import Rack

GAMES = 100


class ReviewCost(NamedTuple):
    seconds: float
    admirals_seconds: float


def slowest_review() -> ReviewCost:
    """Of games between Officer and Recruit, and between two Officers."""
    racks = [_played(Random(seed)) for seed in range(GAMES)]
    seconds, rack = max(((_review_seconds(rack), rack) for rack in racks), key=lambda each: each[0])
    began = time.process_time()
    for discs in range(len(rack.drops)):
        choose_column(rack.after(discs), Level.ADMIRAL, Random(0))
    return ReviewCost(seconds, time.process_time() - began)


def _played(rng: Random) -> Rack:
    levels = Level.OFFICER, rng.choice([Level.OFFICER, Level.RECRUIT])
    rack = Rack()
    while not rack.is_over:
        rack = rack.play(choose_column(rack, levels[len(rack.drops) % 2], rng))
    return rack


def _review_seconds(rack: Rack) -> float:
    began = time.process_time()
    for task in ConnectFourAnalyst().review(rack)[STAGE]:
        task()
    return time.process_time() - began
