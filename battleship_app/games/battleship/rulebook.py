"""Battleship's implementation of the Rulebook protocol, with options and fleets as JSON."""

from random import Random

from battleship_app.games.battleship.battle import Battle, BattleView
from battleship_app.games.battleship.errors import IllegalFleet
from battleship_app.games.battleship.options import (
    CUSTOM,
    firing_of,
    head_start_of,
    in_full,
    rules_of,
    standard_firing,
)
from battleship_app.games.battleship.own_fleets import as_text
from battleship_app.games.battleship.placement import Draft, check_fleet, place, random_fleet
from battleship_app.games.battleship.rule_sets import RULE_SETS, RuleSet
from battleship_app.games.battleship.ships import Ship
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.cells import Cell
from battleship_app.games.protocol import Json, Options, Rulebook, Seat

FEWEST_CELLS_FOR_RECORD = 10
"""With fewer, luck decides too many games. Ships of one cell do not count: no skill finds them."""


class BattleshipRulebook:
    """options.py lists its options."""

    has_secrets = True

    def rated_options(self, options: Options) -> dict[str, Json]:
        """An own fleet has no rating, so the default rule set stands in for it."""
        name = options["rules"] if options["rules"] in RULE_SETS else next(iter(RULE_SETS))
        firing, touching = standard_firing(name).value, RULE_SETS[name].touching
        return {"rules": name, "firing": firing, "touching": touching}

    def in_full(self, options: Options) -> dict[str, Json]:
        return in_full(options)

    def ladder(self, options: Options) -> str:
        if options["rules"] == CUSTOM:
            rules = rules_of(options)
            return f"{CUSTOM} {rules.size} {','.join(sorted(map(as_text, rules.ships)))}"
        return options["rules"]

    def is_practice(self, options: Options) -> bool:
        cells = sum(len(ship.cells) for ship in rules_of(options).ships if len(ship.cells) > 1)
        return head_start_of(options) > 0 or cells < FEWEST_CELLS_FOR_RECORD

    def set_up(self, options: Options, rng: Random, draft: Json = None) -> Json:
        rules = rules_of(options)
        try:
            return fleet_to_json(random_fleet(rules, rng, _draft(rules, draft)))
        except IllegalFleet:  # the ships placed so far leave no room for the rest
            return fleet_to_json(random_fleet(rules, rng))

    def arrange(self, options: Options, draft: Json, change: Json) -> Json:
        """`change` is a ship's number in the fleet, its heading, and the cell of its corner.

        A list of such changes takes the place of the whole draft.
        """
        rules = rules_of(options)
        if isinstance(change, list):
            ships, changes = _draft(rules, None), change
        else:
            ships, changes = _draft(rules, draft), [change]
        for each in changes:
            ships = place(rules, ships, each["ship"], each["heading"], Cell.parse(each["cell"]))
        return fleet_to_json(ships)

    def check_set_up(self, options: Options, draft: Json) -> None:
        rules = rules_of(options)
        check_fleet(rules, _draft(rules, draft))

    def view_set_up(self, options: Options, seat: Seat, draft: Json) -> BattleView:
        rules = rules_of(options)
        ships = _draft(rules, draft)
        own, other = Chart(rules, afloat=tuple(filter(None, ships))), Chart(rules)
        charts = (own, other) if seat is Seat.ONE else (other, own)
        return BattleView(rules, firing_of(options), charts, draft=ships)

    def begin(self, options: Options, setups: tuple[Json, Json], first: Seat) -> Battle:
        rules = rules_of(options)
        if options.get("hunt"):
            return Battle.hunt(rules, firing_of(options), _draft(rules, setups[1]))
        fleets = _draft(rules, setups[0]), _draft(rules, setups[1])
        return Battle.begin(rules, firing_of(options), fleets, first, head_start_of(options))


def fleet_to_json(fleet: Draft) -> Json:
    return [
        {"ship": ship.name, "cells": [str(cell) for cell in sorted(ship.cells)]} if ship else None
        for ship in fleet
    ]


def _draft(rules: RuleSet, saved: Json) -> Draft:
    if saved is None:
        return (None,) * len(rules.ships)
    if not isinstance(saved, list):
        raise IllegalFleet("A fleet is a list of ships.")
    return tuple(None if ship is None else _ship(ship) for ship in saved)


def _ship(saved: Json) -> Ship:
    match saved:
        case {"ship": str(name), "cells": [*cells]}:
            return Ship(name, frozenset(Cell.parse(str(cell)) for cell in cells))
    raise IllegalFleet("A ship has a name and cells.")


RULEBOOK: Rulebook[BattleView] = BattleshipRulebook()
