"""The furniture of each game."""

from battleship_app.games.catalogue import from_each_game
from battleship_app.pages.page_parts import Furniture

FURNITURE: dict[str, Furniture] = from_each_game("pages", "page_parts")
