"""Reads one request line of `battleship advise`, checks it, and answers it."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from random import Random
from typing import Any, Self, TypeVar, cast

from battleship_app.computer.battleship.odds import odds_of
from battleship_app.computer.battleship.position import has_shape
from battleship_app.computer.battleship.room import open_hits
from battleship_app.computer.battleship.targeting import choose_targets
from battleship_app.computer.levels import Level
from battleship_app.errors import Refusal
from battleship_app.games.battleship.errors import UnknownRules
from battleship_app.games.battleship.options import CUSTOM, in_full, rules_of
from battleship_app.games.battleship.own_fleets import as_text, own_rules
from battleship_app.games.battleship.rule_sets import RULE_SETS, RuleSet
from battleship_app.games.battleship.ships import Ship
from battleship_app.games.battleship.waters import Chart, NamedHit, Result, Shot
from battleship_app.games.cells import Cell, NotACell

T = TypeVar("T")
Fields = dict[str, Any]

_KINDS = {bool: "true or false", int: "a whole number", str: "a string", list: "a list"}

_OPTIONS = ("level", "touching", "count", "seed", "hits", "size", "fleet")
_OTHER_NAMES = {
    "level": ("difficulty",),
    "touching": ("touch", "touches", "adjacent", "adjacency", "apart", "gap", "spacing"),
    "count": ("salvo", "firing"),
    "hits": ("named",),
    "size": ("grid", "board", "width", "height", "rows", "columns", "cols"),
    "fleet": ("ships", "shapes"),
}
"""Words that a request might well use for an option."""


class BadRequest(Refusal):
    pass


@dataclass(frozen=True)
class Request:
    chart: Chart
    level: Level
    count: int
    seed: int | None

    @classmethod
    def read(cls, request: object) -> Self:
        """Raises BadRequest. Whether the ships afloat still fit is for the odds to find."""
        fields = _fields(request, "A request")
        _check_spelling(fields)
        chart = Chart(_rules(fields))
        for number, shot in enumerate(_field(fields, "shots", list), start=1):
            try:
                chart = _after(chart, _fields(shot, "A shot"))
            except BadRequest as error:
                raise BadRequest(f"Shot {number}: {error}") from error
        if (count := _field(fields, "count", int, 1)) < 1:
            raise BadRequest('"count" must be 1 or more.')
        level = _choice(fields, "level", {level.value: level for level in Level}, Level.ADMIRAL)
        seed = None if fields.get("seed") is None else _field(fields, "seed", int)
        return cls(chart, level, count, seed)


def _rules(fields: Fields) -> RuleSet:
    rules = _choice(fields, "rules", {name: name for name in (*RULE_SETS, CUSTOM)})
    options: Fields = {
        "rules": rules,
        "touching": _field(fields, "touching", bool, True),
        "hits": _choice(fields, "hits", {name: name for name in ("unnamed", "named")}, "unnamed"),
    }
    if rules == CUSTOM:
        options |= {"size": _field(fields, "size", int), "fleet": _field(fields, "fleet", str)}
    try:
        if rules != CUSTOM:
            _check_against_preset(fields, rules)
        return rules_of(in_full(options))
    except UnknownRules as error:
        raise BadRequest(str(error)) from error


def _check_against_preset(fields: Fields, name: str) -> None:
    preset, remedy = RULE_SETS[name], f'Leave it out, or use "rules": "{CUSTOM}".'
    if (size := _field(fields, "size", int, preset.size)) != preset.size:
        raise BadRequest(f'"size" is {size}, but {name} has a size of {preset.size}. {remedy}')
    if _field(fields, "touching", bool, preset.touching) and not preset.touching:
        raise BadRequest(f'"touching" is true, but in {name} ships never touch. {remedy}')
    fleet = ",".join(map(as_text, preset.ships))
    if _shapes(own_rules(preset.size, _field(fields, "fleet", str, fleet))) != _shapes(preset):
        raise BadRequest(f'"fleet" is not that of {name}, which is {fleet}. {remedy}')


def _shapes(rules: RuleSet) -> Counter[frozenset[frozenset[Cell]]]:
    """Its fleet, whatever the ships' names, order and turns."""
    return Counter(frozenset(each.cells for each in ship.headings()) for ship in rules.ships)


def _check_spelling(fields: Fields) -> None:
    """Unknown fields are ignored, but not one that seems to mean an option which was left out.

    The answer would then be to another question than the one that was asked.
    """
    left_out = [option for option in _OPTIONS if fields.get(option) is None]
    for name in fields:
        if name not in _OPTIONS and (meant := _options_like(name, left_out)):
            raise BadRequest(f'There is no field {_shown(name)}. Did you mean "{meant[0]}"?')


def _options_like(name: str, options: list[str]) -> list[str]:
    """Those that it misspells, or that one of its words names, as in `noTouch` or `grid_size`."""
    words = {word.casefold() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", name)}
    named = [each for each in options if words & {each, *_OTHER_NAMES.get(each, ())}]
    return get_close_matches(name.strip().casefold(), options, n=1, cutoff=0.8) or named


def _after(chart: Chart, fields: Fields) -> Chart:
    cell = _cell(_field(fields, "cell", str), chart.rules)
    result = _choice(fields, "result", {result.value: result for result in Result})
    if any(shot.cell == cell for shot in chart.shots):
        raise BadRequest(f"{cell} has already been fired at.")
    # A miss there is in order: it may be from the salvo that sank the ship.
    if result is not Result.MISS and cell in chart.proved_empty:
        raise BadRequest(f"{cell} is next to a sunk ship, and ships may not touch.")
    if result is not Result.SUNK:
        if fields.get("cells"):
            raise BadRequest(f'"cells" goes with a sunk ship, but {cell} is a {result}.')
        is_named = result is Result.HIT and chart.rules.named_hits
        if fields.get("ship") and not is_named:
            why = f"{cell} is a miss" if result is Result.MISS else '"hits" is not "named"'
            raise BadRequest(f'"ship" cannot be used here, since {why}.')
        shot = NamedHit.on(cell, _struck(chart, fields)) if is_named else Shot(cell, result)
        return chart._replace(shots=(*chart.shots, shot))
    wreck = _wreck(chart, cell, fields)
    shot = Shot(cell, result, wreck)
    return chart._replace(shots=(*chart.shots, shot), sunk=(*chart.sunk, wreck))


def _struck(chart: Chart, fields: Fields) -> str:
    name = _choice(fields, "ship", {ship.name: ship.name for ship in chart.rules.ships})
    if all(ship.name != name for ship in chart.to_sink):
        raise BadRequest(f"The {name} has already been sunk.")
    return name


def _wreck(chart: Chart, last_hit: Cell, fields: Fields) -> Ship:
    rules, hits = chart.rules, open_hits(chart)
    listed = [_cell(name, rules) for name in _field(fields, "cells", list)]
    cells = frozenset(listed)
    if len(cells) < len(listed):
        raise BadRequest('"cells" lists a cell twice.')
    if last_hit not in cells:
        raise BadRequest(f'"cells" must include {last_hit}, which sank the ship.')
    if unhit := cells - hits - {last_hit}:
        raise BadRequest(f"{min(unhit)} is not an earlier hit on a ship that was still afloat.")
    told = sorted({name for cell, name in chart.named_hits.items() if cell in cells})
    name = _name(chart, cells, _field(fields, "ship", str, "").strip() or "".join(told[:1]))
    if other := set(told) - {name}:
        raise BadRequest(f'"cells" has a hit on the {min(other)}, so it cannot be the {name}.')
    wreck = Ship(name, cells)
    if touching := (rules.claim(wreck) - cells) & hits:
        raise BadRequest(f"The hit at {min(touching)} is next to this ship; ships may not touch.")
    return wreck


def _name(chart: Chart, cells: frozenset[Cell], given: str) -> str:
    """Empty if none is given: a guess between two like ships could clash with a later name."""
    rules = chart.rules
    alike = [ship for ship in rules.ships if has_shape(cells, ship, rules)]
    if not alike:
        raise BadRequest('No ship in these rules has the shape of "cells".')
    if sum(has_shape(wreck.cells, alike[0], rules) for wreck in chart.sunk) == len(alike):
        raise BadRequest("Every ship of this shape has already been sunk.")
    if not given.strip():  # with named hits, only a ship of one cell can sink unnamed
        return alike[0].name if rules.named_hits else ""
    name = _choice({"ship": given}, "ship", {ship.name: ship.name for ship in alike})
    if sum(wreck.name == name for wreck in chart.sunk) == sum(ship.name == name for ship in alike):
        raise BadRequest(f"The {name} has already been sunk.")
    return name


def _cell(name: object, rules: RuleSet) -> Cell:
    try:
        cell = Cell.parse(name if isinstance(name, str) else "")
    except NotACell as error:
        raise BadRequest(f"{_shown(name)} is not a cell. {error}") from error
    if not cell.is_within(rules.size):
        raise BadRequest(f"{cell} is off the grid, which runs from A1 to {rules.cells[-1]}.")
    return cell


def _fields(value: object, what: str) -> Fields:
    if not isinstance(value, dict):
        raise BadRequest(f"{what} must be a JSON object, not {_shown(value)}.")
    return value


def _field(fields: Fields, name: str, kind: type[T], default: T | None = None) -> T:
    """A null counts as left out. With no default, the field is required."""
    value: object = default if fields.get(name) is None else fields[name]
    if value is None:
        raise BadRequest(f'"{name}" is missing.')
    if kind is int and isinstance(value, float) and value.is_integer():
        value = int(value)  # JSON has one kind of number, and some writers spell 3 as 3.0
    if not isinstance(value, kind) or isinstance(value, bool) != (kind is bool):
        raise BadRequest(f'"{name}" must be {_KINDS[kind]}, not {_shown(value)}.')
    return cast(T, value)


def _choice(fields: Fields, name: str, options: Mapping[str, T], default: str | None = None) -> T:
    given = _field(fields, name, str, default)
    for word, option in options.items():
        if word.casefold() == given.strip().casefold():
            return option
    raise BadRequest(f'"{name}" must be {" or ".join(options)}, not {_shown(given)}.')


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value)
    return text if len(text) <= 40 else f"{text[:40]}..."


def answer(line: bytes) -> dict[str, Any] | None:
    """The advice, or an error that names its cause. None for a blank line."""
    try:
        if not (text := _decoded(line)):
            return None
        return _advice(Request.read(_parsed(text)))
    except Refusal as refusal:
        return {"error": str(refusal)}


def _advice(request: Request) -> dict[str, Any]:
    chart = request.chart
    odds = odds_of(chart)
    count = request.count if chart.ships_left else 0
    cells = choose_targets(chart, request.level, count, Random(request.seed))
    # Rounded by significant digits, so that the slimmest chance is not shown as none.
    grid = [[float(f"{chance:.7g}") for chance in row] for row in odds.grid]
    return {"cells": [str(cell) for cell in cells], "odds": grid, "exact": odds.exact}


def _decoded(line: bytes) -> str:
    try:
        return line.decode("utf-8-sig").strip()
    except UnicodeDecodeError as error:
        raise BadRequest(f"The line is not UTF-8: see byte {error.start + 1}.") from error


def _parsed(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise BadRequest(f"The line is not JSON. {error.msg}: column {error.colno}.") from error
    except RecursionError as error:
        raise BadRequest("The line's JSON is nested too deeply.") from error
    except ValueError as error:
        raise BadRequest("A number in the line has too many digits.") from error


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            raise BadRequest(f'"{name[:40]}" is given twice.')
        fields[name] = value
    return fields
