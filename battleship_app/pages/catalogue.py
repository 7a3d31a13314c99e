"""Each game's page parts, by the game's name."""

from battleship_app.games.catalogue import from_each_game
from battleship_app.pages.page_parts import PageParts

PAGE_PARTS: dict[str, PageParts] = from_each_game("pages", "page_parts")
