"""The games that can be played, by the name that is saved with a match."""

from battleship_app.games.battleship.rulebook import BattleshipRulebook
from battleship_app.games.protocol import Rulebook

RULEBOOKS: dict[str, Rulebook] = {"battleship": BattleshipRulebook()}
