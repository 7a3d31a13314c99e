"""Draws the arena's results as an SVG.

battleship arena --json | python -m benchmarks.computer_plot > docs/computer.svg
"""

import json
import sys
from collections.abc import Iterator
from typing import Any

from battleship_app.games.battleship.rule_sets import RULE_SETS

Row = dict[str, Any]

WIDTH, PANEL, MARGIN = 720, 200, 44
COLOURS = {"admiral": "#0072b2", "officer": "#d55e00", "recruit": "#007a5a"}
SHOTS_A_BAR = 2


def plot(rows: list[Row]) -> Iterator[str]:
    names = [name for name in RULE_SETS if any(row["rules"] == name for row in rows)]
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {PANEL * len(names)}"'
        ' font-family="sans-serif" font-size="13" fill="#222">'
    )
    yield "<title>Shots to win, for each level and rule set</title>"
    yield '<rect width="100%" height="100%" fill="#fff"/>'
    for number, name in enumerate(names):
        yield f'<g transform="translate(0 {number * PANEL})">'
        yield from _panel(name, [row for row in rows if row["rules"] == name])
        yield "</g>"
    yield "</svg>"


def _panel(name: str, rows: list[Row]) -> Iterator[str]:
    most_shots, floor = RULE_SETS[name].size ** 2, PANEL - MARGIN
    bars = [_bars(row, most_shots) for row in rows]
    across = (WIDTH - 2 * MARGIN) / (most_shots + SHOTS_A_BAR)
    up = (floor - MARGIN) / max(map(max, bars))
    yield f'<text x="{MARGIN}" y="24" font-weight="bold">{name}: share of games</text>'
    for number, (row, shares) in enumerate(zip(rows, bars, strict=True)):
        colour = COLOURS[row["level"]]
        steps = "".join(f"V{floor - share * up:.1f}h{SHOTS_A_BAR * across:.2f}" for share in shares)
        yield (
            f'<path d="M{MARGIN} {floor}{steps}V{floor}" stroke="{colour}" fill="{colour}"'
            ' fill-opacity=".2"/>'
        )
        yield (
            f'<text x="{WIDTH - MARGIN}" y="{24 + 17 * number}" text-anchor="end" fill="{colour}">'
            f"{row['level'].title()}, mean {row['mean']:.1f}</text>"
        )
    yield f'<path d="M{MARGIN} {floor}H{WIDTH - MARGIN}" stroke="#222"/>'
    yield '<g text-anchor="middle">'
    for shots in range(0, most_shots + 1, 10):
        yield f'<text x="{MARGIN + (shots + 0.5) * across:.1f}" y="{floor + 17}">{shots}</text>'
    yield f'<text x="{WIDTH // 2}" y="{floor + 35}">shots to win</text></g>'


def _bars(row: Row, most_shots: int) -> list[float]:
    shares = [0.0] * (most_shots // SHOTS_A_BAR + 1)
    for shots, games in row["games_by_shots"].items():
        shares[int(shots) // SHOTS_A_BAR] += games / row["games"]
    return shares


if __name__ == "__main__":
    print(*plot([row for line in sys.stdin for row in json.loads(line)["results"]]), sep="\n")
