"""Games of Connect Four that a test chooses."""

from dataclasses import replace
from functools import reduce

from battleship_app.core.tokens import token_hash
from battleship_app.games.connect_four.rack import Rack
from tests.drivers.fleets import NORTH, SOUTH, after, match_between, rig_match

DRAW = "ABABABCDCDCDEFEFEFBABABADCDCDCFEFEFEGGGGGG"
"""It fills the rack, and nobody makes a line."""


def rack_after(columns):
    return reduce(Rack.play, columns, Rack())


def disc_match(columns="", person_id="ann", **seating):
    seated = match_between(NORTH, SOUTH, person_id, **seating)
    players = tuple(replace(player, setup=[]) for player in seated.players)
    return after(
        seated._replace(kind="connect-four", options={}, players=players).begun(), *columns
    )


def rig_discs(server, guest_key, columns="", **seating):
    """Its path."""
    return rig_match(server, disc_match(columns, token_hash(guest_key), **seating))
