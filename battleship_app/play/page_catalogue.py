"""Each game's page parts, by the game's name."""

from battleship_app.play.battleship import page_parts as battleship
from battleship_app.play.connect_four import page_parts as connect_four

PAGE_PARTS = {"battleship": battleship.PAGE_PARTS, "connect-four": connect_four.PAGE_PARTS}
