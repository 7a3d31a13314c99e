"""Rule sets are data: a grid and the ships that go on it."""

from dataclasses import dataclass

from battleship_app.games.battleship.ships import Fleet, Ship


@dataclass(frozen=True)
class RuleSet:
    title: str
    size: int
    ships: Fleet


TETRIS = RuleSet(
    "Tetris fleet",
    size=8,
    ships=(
        Ship.drawn("L", "#.", "#.", "##"),
        Ship.drawn("Block", "##", "##"),
        Ship.drawn("Line", "####"),
        Ship.drawn("Line", "####"),
    ),
)

RULE_SETS = {"tetris": TETRIS}
