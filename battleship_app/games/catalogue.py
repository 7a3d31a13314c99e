"""The games that can be played."""

from importlib import import_module
from typing import Any

from battleship_app.games.protocol import Rulebook

KINDS = ("battleship", "connect-four")
"""As they are saved with a match. This is the one list of them, and the first is the default."""


def from_each_game(layer: str, part: str) -> dict[str, Any]:
    """The PART in `layer/<kind>/part.py`, for each kind. No one module may import all layers."""
    return {
        kind: getattr(
            import_module(f"battleship_app.{layer}.{kind.replace('-', '_')}.{part}"), part.upper()
        )
        for kind in KINDS
    }


RULEBOOKS: dict[str, Rulebook] = from_each_game("games", "rulebook")
