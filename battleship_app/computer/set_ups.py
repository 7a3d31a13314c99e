"""Checks a game's options and draws its set-ups. This runs in the process pool."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from battleship_app.computer.catalogue import COMPUTERS
from battleship_app.computer.levels import Level
from battleship_app.games.catalogue import RULEBOOKS
from battleship_app.games.protocol import Json, Options


class Wanted(NamedTuple):
    """One set-up to draw: a computer's if it has a level, or else a random one."""

    level: str | None = None
    draft: Json = None
    """The part that the player has already placed. A random set-up keeps it if it can."""


class Drawn(NamedTuple):
    options: Options
    """As they are to be saved."""
    set_ups: list[Json]


def check_and_draw(kind: str, options: Options, seeded: Sequence[tuple[Wanted, int]]) -> Drawn:
    """Raises a Refusal for options that cannot be played."""
    options = RULEBOOKS[kind].in_full(options)

    def draw(wanted: Wanted, rng: Random) -> Json:
        if wanted.level:
            return COMPUTERS[kind].set_up(options, Level(wanted.level), rng)
        return RULEBOOKS[kind].set_up(options, rng, wanted.draft)

    return Drawn(options, [draw(wanted, Random(seed)) for wanted, seed in seeded])
