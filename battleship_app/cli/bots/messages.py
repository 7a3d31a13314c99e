"""The line that a bot is sent, and the line that it answers with."""

import json
from functools import lru_cache
from zlib import crc32

from pydantic import BaseModel, ValidationError

from battleship_app.games.battleship.own_fleets import as_text
from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.waters import Chart, Shot
from battleship_app.games.cells import Cell, NotACell


class BotFault(Exception):
    """What a bot did wrong, as a sentence."""


class _Answer(BaseModel):
    cells: list[str]


def write_request(rules_name: str, chart: Chart, count: int) -> bytes:
    """A request of `battleship advise`, with no line end. It uses only what the shooter is told."""
    rules = chart.rules
    shots = [_shot(shot) for shot in chart.shots]
    request = {
        "rules": rules_name,
        "size": rules.size,
        "fleet": _fleet(rules),
        "touching": rules.touching,
        "hits": "named" if rules.named_hits else "unnamed",
        "count": count,
        # Not from the arena's seed or the game's number, since the fleet follows from those.
        "seed": crc32(" ".join(f"{shot['cell']} {shot['result']}" for shot in shots).encode()),
        "shots": shots,
    }
    return json.dumps(request).encode()


@lru_cache(maxsize=8)
def _fleet(rules: RuleSet) -> str:
    return ",".join(map(as_text, rules.ships))


def _shot(shot: Shot) -> dict[str, object]:
    fields: dict[str, object] = {"cell": str(shot.cell), "result": shot.result.value}
    if shot.sunk:
        fields |= {"ship": shot.sunk.name, "cells": [str(cell) for cell in sorted(shot.sunk.cells)]}
    elif shot.named:
        fields["ship"] = shot.named
    return fields


def read_answer(line: bytes, count: int) -> list[Cell]:
    """Raises BotFault. Whether the cells may be fired at is for the rules to say."""
    try:
        names = _Answer.model_validate_json(line).cells
    except ValidationError as error:
        if error.errors()[0]["type"] == "json_invalid":
            raise BotFault(
                "It printed a line that is not JSON. Print anything else to standard error."
            ) from error
        raise BotFault('Its answer has no list of cells, as in {"cells": ["B4"]}.') from error
    if len(names) != count:
        raise BotFault(f'"cells" lists {len(names)}, but the request\'s "count" is {count}.')
    return [_cell(name) for name in names]


def _cell(name: str) -> Cell:
    try:
        return Cell.parse(name)
    except NotACell as error:
        raise BotFault(f"{json.dumps(name[:40])} is not a cell. {error}") from error
