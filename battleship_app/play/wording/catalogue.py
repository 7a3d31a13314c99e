"""The presenter of each game."""

from battleship_app.play.battleship import presenter as battleship
from battleship_app.play.connect_four import presenter as connect_four
from battleship_app.play.wording.protocol import Presenter

PRESENTERS: dict[str, Presenter] = {
    "battleship": battleship.PRESENTER,
    "connect-four": connect_four.PRESENTER,
}

LADDERS = {name: title for each in PRESENTERS.values() for name, title in each.ladders.items()}
