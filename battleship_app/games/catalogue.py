"""The games that can be played."""

from importlib import import_module
from typing import Any

from battleship_app.games.battleship import rulebook as battleship
from battleship_app.games.connect_four import rulebook as connect_four
from battleship_app.games.protocol import Rulebook

RULEBOOKS: dict[str, Rulebook] = {
    "battleship": battleship.RULEBOOK,
    "connect-four": connect_four.RULEBOOK,
}
KINDS = tuple(RULEBOOKS)
"""The names of the games, as saved with a match. The first is the default."""


def from_each_game(layer: str, part: str) -> dict[str, Any]:
    """Imports PART from `layer/<kind>/part.py` for each kind, so that no module lists them."""
    return {kind: _part_of(kind.replace("-", "_"), layer, part) for kind in KINDS}


def _part_of(game: str, layer: str, part: str) -> Any:
    return getattr(import_module(f"battleship_app.{layer}.{game}.{part}"), part.upper())
