"""What Battleship supplies to the shared pages."""

from itertools import starmap

import reflex as rx

from battleship_app.components.battleship.board import legend
from battleship_app.components.battleship.ships import roster
from battleship_app.games.battleship.rule_sets import RULE_SETS, RuleSet
from battleship_app.pages.battleship import review
from battleship_app.pages.battleship.game_screen import boards
from battleship_app.pages.page_parts import PageParts
from battleship_app.presenters.battleship.boards import ShipData, shapes
from battleship_app.presenters.battleship.how_to_play import THE_BASICS


def _fleets() -> rx.Component:
    """The stylesheet shows the one that is chosen."""

    def fleet(name: str, rules: RuleSet) -> rx.Component:
        ships = rx.Var.create(shapes(rules)).to(list[ShipData])
        return rx.el.div(roster(ships, "Each side's ships"), data_fleet=name)

    return rx.el.div(*starmap(fleet, RULE_SETS.items()), class_name="fleets")


PAGE_PARTS = PageParts(
    slogan=("Find their fleet", "before they find yours"),
    pitch="Battleship with tetris-shaped ships, or the classic fleet.",
    basics=THE_BASICS,
    pieces=_fleets,
    legend=legend,
    boards=boards,
    replay=review.replay,
    verdict=review.verdict,
    analysis=review.analysis,
)
