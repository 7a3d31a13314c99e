"""Scales series of numbers to lines in a 100×100 box, for the plot component."""

import math
from collections.abc import Sequence
from typing import TypedDict


class Plot(TypedDict):
    lines: list[str]
    """For each line, the points of an SVG polyline."""
    ticks: list[str]
    """Evenly spaced, from the top down."""
    ends: list[str | float]
    """The labels under its left end and its right end. A date is in seconds since 1970."""


def no_plot() -> Plot:
    return Plot(lines=[], ticks=[], ends=[])


def plot(
    lines: Sequence[Sequence[float]],
    ends: Sequence[str | float],
    unit: int,
    form: str,
    *,
    top: float = math.inf,
    centred: bool = False,
) -> Plot:
    """The scale's three ticks are whole multiples of `unit`, written with `form`."""
    values = [value for line in lines for value in line] or [0]
    if centred:
        values += [-value for value in values]
    low = math.floor(min(values) / unit) * unit
    half = max(1, math.ceil((max(values) - low) / 2 / unit)) * unit
    low = min(low, top - 2 * half)

    def points(line: Sequence[float]) -> str:
        return " ".join(
            f"{100 * index / max(1, len(line) - 1):.1f},{100 - 50 * (value - low) / half:.1f}"
            for index, value in enumerate(line)
        )

    ticks = [form.format(low + step * half).replace("+0", "0") for step in (2, 1, 0)]
    return Plot(lines=list(map(points, lines)), ticks=ticks, ends=list(ends))
