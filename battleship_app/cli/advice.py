"""The answer to one line of `battleship advise`."""

import json
from random import Random
from typing import Any

from battleship_app.cli.advice_request import BadRequest, Request
from battleship_app.computer.battleship.odds import odds_of
from battleship_app.computer.battleship.targeting import choose_targets
from battleship_app.errors import Refusal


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
