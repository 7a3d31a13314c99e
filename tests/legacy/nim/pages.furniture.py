import reflex as rx
from battleship_app.pages.furniture import Furniture
from battleship_app.states.nim.turn import TakeState

from battleship_app.components.grid import Look, grid
from battleship_app.components.how_to_play import swatches
from battleship_app.states.game import SEEN


def _boards(result):
    def take(cell):
        return TakeState.take(*SEEN, (cell.column + 1).to_string()).temporal

    none = rx.Var.create([]).to(list[str])
    pile = grid(TakeState.pile, {"|": "stick"}, "shared", "Pile", none, lambda _: Look(""), take)
    return rx.el.div(result, pile)


FURNITURE = Furniture(
    slogan=("Take", "the last"),
    pitch="Nim.",
    basics=["Take the last stick."],
    pieces=rx.fragment,
    legend=swatches,
    boards=_boards,
    replay=rx.fragment,
)
