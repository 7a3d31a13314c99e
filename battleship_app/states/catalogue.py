"""The presenter of each game."""

from battleship_app.games.catalogue import from_each_game
from battleship_app.states.presenter import Presenter

PRESENTERS: dict[str, Presenter] = from_each_game("states", "presenter")

LADDERS = {name: title for each in PRESENTERS.values() for name, title in each.ladders.items()}
