"""What Battleship supplies to the shared pages, with the lobby's picture of a game under way."""

import reflex as rx

from battleship_app.games.battleship.firing import SALVO_SHOTS
from battleship_app.games.battleship.options import CUSTOM
from battleship_app.games.battleship.placement import place
from battleship_app.games.battleship.rule_sets import RULE_SETS
from battleship_app.games.battleship.waters import Waters
from battleship_app.games.cells import Cell
from battleship_app.play.battleship.board import hull, legend
from battleship_app.play.battleship.board_data import CELL_STATES, drawn
from battleship_app.play.battleship.fleet_editor import fleet_editor
from battleship_app.play.battleship.game_screen import boards
from battleship_app.play.battleship.presenter import THE_BASICS, WAYS
from battleship_app.play.battleship.ship_data import ShipData
from battleship_app.play.page_parts import PageParts
from battleship_app.web.components.choice_fields import Chosen, RuleParts, option_switch

_SCENES = {
    "tetris": ([(3, "B2"), (0, "F5"), (1, "H1"), (0, "A8")], "E1 F2 A4 C5 D6 G8 C3 D3 A8 B8 C8 D8"),
    "classic": (
        [(0, "B2"), (1, "I4"), (0, "B9"), (1, "B5"), (0, "E6")],
        "H1 A4 F4 G8 J10 D5 D2 E2 B9 C9 D9",
    ),
    "sea-battle": (
        [(0, "B2"), (1, "J1"), (0, "A10"), (1, "A5"), (0, "D5"), (1, "H7")]
        + [(0, corner) for corner in ("G3", "D8", "F10", "J9")],
        "H1 A3 F7 C7 J6 E10 C2 D2 D5 E5 G3",
    ),
}
"""The heading and the corner of each ship, and the shots."""


def _posters() -> rx.Component:
    """One for each rule set. The stylesheet shows the one that is chosen."""
    return rx.fragment(*(_poster(name, shots) for name, (_, shots) in _SCENES.items()))


def _fleet_picture(name: str) -> rx.Component:
    return _poster(name, shots="") if name in _SCENES else rx.el.span(class_name="draw-icon")


def _salvo_switch(chosen: Chosen) -> rx.Component:
    why = f"{SALVO_SHOTS} shots a turn, so the game takes about a third of the turns"
    return option_switch("Salvo: faster", "firing", "salvo", chosen, title=why)


def _poster(name: str, shots: str) -> rx.Component:
    rules = RULE_SETS[name]
    berths, _ = _SCENES[name]
    fleet = (None,) * len(rules.ships)
    for number, (heading, corner) in enumerate(berths):
        fleet = place(rules, fleet, number, heading, Cell.parse(corner))
    waters = Waters(rules, tuple(filter(None, fleet)))
    if shots:
        waters = waters.fire(*map(Cell.parse, shots.split()))
    board = drawn(waters.full_chart(), "")
    marks = (
        rx.el.span(
            class_name=f"mark mark-{CELL_STATES[board.data['cells'][row][column]]}",
            style={"grid-area": f"{row + 1} / {column + 1}"},
        )
        for row, column in sorted(waters.fired)
    )
    return rx.el.span(
        rx.el.svg(
            rx.foreach(rx.Var.create(board.ships).to(list[ShipData]), hull),
            view_box=f"0 0 {rules.size} {rules.size}",
            class_name="sea-ships",
        ),
        *marks,
        class_name="poster",
        style={"--size": str(rules.size)},
        data_fleet=name,
    )


PAGE_PARTS = PageParts(
    slogan=("Find their fleet", "before they find yours"),
    basics=THE_BASICS,
    picture=_posters,
    legend=legend,
    boards=boards,
    ways=WAYS,
    rules=RuleParts(
        pictures={"rules": _fleet_picture},
        editor=fleet_editor,
        shows_editor=lambda chosen: chosen("rules") == CUSTOM,
        shortcut=_salvo_switch,
    ),
)
