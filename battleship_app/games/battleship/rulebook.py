"""Battleship as the match layer meets it: options and fleets as JSON."""

from random import Random

from battleship_app.games.battleship.battle import Battle
from battleship_app.games.battleship.cells import Cell
from battleship_app.games.battleship.errors import UnknownRules
from battleship_app.games.battleship.placement import random_fleet
from battleship_app.games.battleship.rule_sets import RULE_SETS, RuleSet
from battleship_app.games.battleship.ships import Fleet, Ship
from battleship_app.games.protocol import Json, Options, Seat


class BattleshipRulebook:
    def set_up(self, options: Options, rng: Random) -> Json:
        return fleet_to_json(random_fleet(_rules(options), rng))

    def begin(self, options: Options, setups: tuple[Json, Json], first: Seat) -> Battle:
        fleets = fleet_from_json(setups[0]), fleet_from_json(setups[1])
        return Battle.begin(_rules(options), fleets, first)


def fleet_to_json(fleet: Fleet) -> Json:
    return [
        {"ship": ship.name, "cells": [str(cell) for cell in sorted(ship.cells)]} for ship in fleet
    ]


def fleet_from_json(saved: Json) -> Fleet:
    return tuple(Ship(ship["ship"], frozenset(map(Cell.parse, ship["cells"]))) for ship in saved)


def _rules(options: Options) -> RuleSet:
    if options.get("rules") not in RULE_SETS:
        raise UnknownRules(f"The rules must be one of: {', '.join(RULE_SETS)}.")
    return RULE_SETS[options["rules"]]
