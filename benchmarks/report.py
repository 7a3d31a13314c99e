"""Runs every benchmark against a fresh server, and prints the figures."""

import asyncio
import json
import resource
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

from benchmarks.move_cost import move_cost
from benchmarks.page import click_to_paint, first_load_bytes, move_to_opponents_paint
from benchmarks.throughput import (
    CLIENTS,
    bare_client,
    bare_server,
    hot_seat_client,
    measure,
    online_pair,
)
from benchmarks.waiting import frames_while_waiting, queries_while_waiting
from tests.drivers.chromium import launch_chromium
from tests.drivers.server import UNLIMITED, Server

ROUNDS, ROUND_SECONDS = 5, 4
SHOTS_TIMED = 100

HELD_STEPS = (50, 200, 400, 600, 800, 1_200, 1_600, 2_400)
HELD_MOVE_EVERY, HELD_SECONDS, HELD_P95_MS = 5, 10, 100

Figure = tuple[str, float, str]
"""Its name in the JSON, its value, and what it means."""


@click.command()
@click.option("--json", "as_json", is_flag=True, help="End with the figures as one JSON object.")
def report(as_json: bool) -> None:
    """Measure the production build on loopback. docs/speed.md has the method."""
    _allow_sockets(max(HELD_STEPS))
    figures = {}
    with tempfile.TemporaryDirectory() as temporary:
        for name, value, meaning in _figures(Path(temporary)):
            figures[name] = round(value, 2)
            click.echo(f"{figures[name]:>10,}  {meaning}")
    if as_json:
        click.echo(json.dumps(figures))


def _figures(folder: Path) -> Iterator[Figure]:
    cost = asyncio.run(move_cost(folder / "service"))
    yield "commits_per_move", cost.commits, "commits a move"
    yield "late_to_early", cost.late_to_early, "× time of a late move to an early one"
    queries = asyncio.run(queries_while_waiting(folder / "waiting"))
    yield "waiting_queries", queries, "database queries while players wait"
    with Server(folder, **UNLIMITED) as server:
        frames = asyncio.run(frames_while_waiting(server))
        yield "waiting_frames", frames, "socket frames while players wait, pings aside"
        yield from _in_the_browser(server)
        with bare_server(folder / "bare") as bare:
            yield from _flat_out(server, bare)
        yield from _games_held(server)


def _in_the_browser(server: Server) -> Iterator[Figure]:
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        size = first_load_bytes(browser, server)
        waits = click_to_paint(browser, server, SHOTS_TIMED)
        online = move_to_opponents_paint(browser, server, SHOTS_TIMED)
    yield "first_load_bytes", size, "bytes of first load"
    yield "click_to_paint_p50_ms", statistics.median(waits), "ms from click to paint, median"
    yield "click_to_paint_p95_ms", _p95(waits), "ms from click to paint, p95"
    yield "opponent_paint_p50_ms", statistics.median(online), "ms to the opponent's paint, median"
    yield "opponent_paint_p95_ms", _p95(online), "ms to the opponent's paint, p95"


def _flat_out(server: Server, bare: Server) -> Iterator[Figure]:
    """They take turns, so that a busy spell on the machine slows them all."""
    loads = (
        (server, hot_seat_client, CLIENTS),
        (bare, bare_client, CLIENTS),
        (server, online_pair, CLIENTS // 2),
    )
    rounds = [
        [
            asyncio.run(measure(at, client, ROUND_SECONDS, count)).per_second
            for at, client, count in loads
        ]
        for _ in range(ROUNDS)
    ]
    turns, baseline, online = map(statistics.median, zip(*rounds, strict=True))
    ratios = [statistics.median(each[load] / each[1] for each in rounds) for load in (0, 2)]
    yield "baseline_moves_per_s", baseline, "events a second for bare Reflex"
    yield "moves_per_s", turns, "hot-seat turns a second, of two events each"
    yield "ratio", ratios[0], "× bare Reflex"
    yield "online_moves_per_s", online, "online moves a second, each sent to two players"
    yield "online_ratio", ratios[1], "× bare Reflex"


def _games_held(server: Server) -> Iterator[Figure]:
    held = p95_held = 0
    for games in HELD_STEPS:
        load = asyncio.run(measure(server, hot_seat_client, HELD_SECONDS, games, HELD_MOVE_EVERY))
        p95 = 1000 * _p95(load.waits)
        if p95 > HELD_P95_MS:
            p95_held = p95_held or p95
            break
        held, p95_held = games, p95
    yield "games_held", held, f"games held, each with a move every {HELD_MOVE_EVERY} s"
    yield "move_p95_ms", p95_held, "ms from a move to its answer under that load, p95"


def _p95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def _allow_sockets(count: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(2 * count, hard)), hard))
