"""The presenter of each game."""

from battleship_app.games.catalogue import from_each_game
from battleship_app.presenters.protocol import Presenter

PRESENTERS: dict[str, Presenter] = from_each_game("presenters", "presenter")

LADDERS = {name: title for each in PRESENTERS.values() for name, title in each.ladders.items()}
