"""The games that can be played."""

from importlib import import_module
from typing import Any

from battleship_app.games.protocol import HasPresets, Options, Rulebook

KINDS = ("battleship", "connect-four")
"""The names of the games, as saved with a match. The first is the default."""


def from_each_game(layer: str, part: str) -> dict[str, Any]:
    """Imports PART from `layer/<kind>/part.py` for each kind, so that no module lists them."""
    return {kind: _part_of(kind.replace("-", "_"), layer, part) for kind in KINDS}


def _part_of(game: str, layer: str, part: str) -> Any:
    return getattr(import_module(f"battleship_app.{layer}.{game}.{part}"), part.upper())


RULEBOOKS: dict[str, Rulebook] = from_each_game("games", "rulebook")


def options_to_save(kind: str, options: Options) -> Options:
    """Raises a Refusal for options that cannot be played."""
    rulebook = RULEBOOKS[kind]
    return rulebook.in_full(options) if isinstance(rulebook, HasPresets) else options
