"""Runs the benchmarks, each against a fresh server, and prints the figures."""

import asyncio
import json
import resource
import statistics
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

from benchmarks import (
    arena,
    contest_crowds,
    contests,
    disc_reviews,
    floods,
    hard_hunts,
    page_costs,
    record,
    refused_fleet,
    stored_games,
)
from benchmarks.games_held import (
    MOVE_EVERY,
    GameLoad,
    come_and_go,
    game_load,
    kilobytes_used,
    processor_seconds,
)
from benchmarks.move_cost import move_cost
from benchmarks.page import (
    click_to_paint,
    first_load_bytes,
    move_to_opponents_paint,
    usable_lobby_seconds,
)
from benchmarks.reviews import REVIEWS, reply_times, review_times
from benchmarks.social import ACCOUNTS, social_costs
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
from tests.drivers.programs import Postgres
from tests.drivers.server import UNLIMITED, Server

ROUNDS, ROUND_SECONDS = 5, 4
SHOTS_TIMED = 100

HELD_STEPS = (100, 400, 700, 1_000, 1_250, 1_500, 2_000)
HELD_GOAL, HELD_SECONDS, HELD_P95_MS = 1_000, 10, 100
HELD_WINDOWS, WINDOW_SECONDS = 3, MOVE_EVERY
"""A step is judged by its median window. Every game moves once in each."""
ADMIRAL_GAMES = 20
GAMES_ACROSS_WORKERS = 200
WAVES, GAMES_IN_A_WAVE = 4, 400

Figure = tuple[str, float, str]
"""Its name in the JSON, its value, and what it means."""


def _in_the_services(folder: Path) -> Iterator[Figure]:
    cost = asyncio.run(move_cost(folder / "service"))
    yield "commits_per_move", cost.commits, "commits a move"
    yield "late_to_early", cost.late_to_early, "× time of a late move to an early one"
    queries = asyncio.run(queries_while_waiting(folder / "waiting"))
    yield "waiting_queries", queries, "database queries while players wait"
    for name, ratio in asyncio.run(stored_games.slowdowns(folder, idle=False)).items():
        stored = f"{stored_games.MANY:,} games stored, to {stored_games.FEW:,}"
        yield f"{name}_slowdown", ratio, f"× time of a {name} with {stored}"


def _idle_games(folder: Path) -> Iterator[Figure]:
    ratios = asyncio.run(stored_games.slowdowns(folder, idle=True))
    ratios["start"] = stored_games.start_slowdown(folder)
    stored = f"{stored_games.MANY:,} idle games, to {stored_games.FEW:,}"
    for name, ratio in ratios.items():
        yield f"idle_{name}_slowdown", ratio, f"× time of a {name} with {stored}"


def _social(folder: Path) -> Iterator[Figure]:
    for name, (ms, queries) in asyncio.run(social_costs(folder)).items():
        yield f"{name}_ms", ms, f"ms for the {name}, with {ACCOUNTS:,} accounts"
        yield f"{name}_queries", queries, "statements for it"


def _reviews(folder: Path) -> Iterator[Figure]:
    with Server(folder) as server:
        replay, grades = asyncio.run(review_times(server))
        alone, beside = asyncio.run(reply_times(server))
    yield "replay_s", replay, "s to a classic game's replay"
    yield "grades_s", grades, "s to its grades"
    yield (
        "reply_beside_reviews",
        beside / alone,
        f"× time of Admiral's reply beside {REVIEWS} reviews",
    )


def _floods(folder: Path) -> Iterator[Figure]:
    for name, flood in floods.FLOODS.items():
        (folder / name).mkdir()
        with Server(folder / name, **floods.SETTINGS) as server:
            alone, beside, grown = asyncio.run(floods.measure(server, flood))
        for action, seconds in alone.items():
            meaning = f"× time of another's {action} in a flood of {name}, to {seconds:.2f} s alone"
            yield f"{action}_beside_{name}_flood", beside[action] / seconds, meaning
        yield f"{name}_flood_mb", grown, "MB by which the worker grew, at its peak"


def _in_the_browser(folder: Path) -> Iterator[Figure]:
    with Server(folder) as server:
        frames = asyncio.run(frames_while_waiting(server))
        with sync_playwright() as playwright, launch_chromium(playwright) as browser:
            size = first_load_bytes(browser, server)
            loads = [usable_lobby_seconds(browser, server) for _ in range(ROUNDS)]
            proxied = [usable_lobby_seconds(browser, server, by_proxy=True) for _ in range(ROUNDS)]
            waits = click_to_paint(browser, server, SHOTS_TIMED)
            together = click_to_paint(browser, server, SHOTS_TIMED, side_by_side=True)
            online = move_to_opponents_paint(browser, server, SHOTS_TIMED)
    yield "waiting_frames", frames, "socket frames while players wait, pings aside"
    yield "first_load_bytes", size, "bytes of first load"
    yield "usable_lobby_s", statistics.median(loads), "s to a usable lobby on a slow phone"
    yield "usable_lobby_proxy_s", statistics.median(proxied), "s with the handshakes slow too"
    yield "click_to_paint_p50_ms", statistics.median(waits), "ms from click to paint, median"
    yield "click_to_paint_p95_ms", _p95(waits), "ms from click to paint, p95"
    yield "side_by_side_paint_p95_ms", _p95(together), "ms for the same side by side, p95"
    yield "opponent_paint_p50_ms", statistics.median(online), "ms to the opponent's paint, median"
    yield "opponent_paint_p95_ms", _p95(online), "ms to the opponent's paint, p95"


def _flat_out(folder: Path) -> Iterator[Figure]:
    """They take turns, so that a busy spell on the machine slows them all."""
    with Postgres() as postgres:
        shared = {
            "BATTLESHIP_DATABASE_URL": postgres.new_database(),
            "BATTLESHIP_WORKERS": "2",
        }
        with (
            bare_server(folder / "bare") as bare,
            Server(folder, **UNLIMITED) as server,
            Server(folder, **UNLIMITED, **shared) as two_workers,
        ):
            loads = {
                "baseline_": (bare, bare_client, CLIENTS, "events a second for bare Reflex"),
                "": (server, hot_seat_client, CLIENTS, "hot-seat turns a second, of two events"),
                "online_": (server, online_pair, CLIENTS // 2, "online moves a second"),
                "shared_": (two_workers, online_pair, CLIENTS // 2, "the same on two workers"),
            }
            rounds = [
                {
                    name: asyncio.run(measure(at, client, ROUND_SECONDS, count)).per_second
                    for name, (at, client, count, _) in loads.items()
                }
                for _ in range(ROUNDS)
            ]
            lobby, seating = (
                statistics.median(asyncio.run(page_costs.cpu_ms(server, visit)) for _ in range(3))
                for visit in (page_costs.load_lobby, page_costs.seat_invited_game)
            )
    yield "lobby_load_cpu_ms", lobby, "ms of CPU for a lobby's load"
    yield "seating_cpu_ms", seating, "ms of CPU to seat an invited game"
    for name, (*_, meaning) in loads.items():
        yield f"{name}moves_per_s", statistics.median(each[name] for each in rounds), meaning
        if name != "baseline_":
            ratio = statistics.median(each[name] / each["baseline_"] for each in rounds)
            yield f"{name}ratio", ratio, "× bare Reflex"
            if name == "":
                yield "hot_seat_event_ratio", 2 * ratio, "× bare Reflex, for each event"


def _games_held(folder: Path) -> Iterator[Figure]:
    # Clicks are limited as usual, for the flood's sake. All the sockets come from one address.
    settings = {"BATTLESHIP_SOCKETS_PER_MINUTE": UNLIMITED["BATTLESHIP_SOCKETS_PER_MINUTE"]}
    with Server(folder, **settings) as server:
        yield from asyncio.run(_under_load(server))


async def _under_load(server: Server) -> list[Figure]:
    async with game_load(server) as load:
        figures = await _rising_load(load)
        await load.shrink_to(HELD_GOAL)
        flooding = load.start(load.flood())
        flooded = await _p95_ms(load)
        flooding.cancel()
        for seed in range(ADMIRAL_GAMES):
            load.start(load.play_admiral(seed))
        await asyncio.sleep(MOVE_EVERY)
        load.computer_moves = 0
        beside_admiral = await _p95_ms(load)
    return [
        *figures,
        ("flood_p95_ms", flooded, f"ms for {HELD_GOAL:,} games while one client floods, p95"),
        ("admiral_p95_ms", beside_admiral, f"ms beside {ADMIRAL_GAMES} games against Admiral, p95"),
        ("admiral_moves_per_s", load.computer_moves / HELD_SECONDS, "moves a second by Admiral"),
    ]


async def _rising_load(load: GameLoad) -> list[Figure]:
    server = load.server
    idle, figures = kilobytes_used(server), list[Figure]()
    for games in HELD_STEPS:
        await load.grow_to(games)
        before = processor_seconds(server)
        windows = [1000 * _p95(await load.waits(WINDOW_SECONDS)) for _ in range(HELD_WINDOWS)]
        p95 = statistics.median(windows)
        ours, theirs = (
            100 * (now - then) / (HELD_WINDOWS * WINDOW_SECONDS)
            for now, then in zip(processor_seconds(server), before, strict=True)
        )
        if p95 > HELD_P95_MS and figures:
            return [*figures, ("next_step_p95_ms", p95, f"ms with {games:,} games, p95")]
        figures = [
            ("games_held", games if p95 <= HELD_P95_MS else 0, "online games held"),
            ("move_p95_ms", p95, "ms from a move to the opponent under that load, p95"),
            ("worst_window_p95_ms", max(windows), "ms in the worst of its three windows"),
            ("server_cpu_percent", ours, "% of a core for the server"),
            ("clients_cpu_percent", theirs, "% of a core for the clients"),
            ("player_kb", (kilobytes_used(server) - idle) / (2 * games), "KB a connected player"),
        ]
    return figures


def _across_workers(folder: Path) -> Iterator[Figure]:
    """Two servers of one worker, so that the players of each game are surely apart."""

    async def p95_ms(one: Server, other: Server) -> float:
        async with game_load(one, other) as load:
            await load.grow_to(GAMES_ACROSS_WORKERS)
            return 1000 * _p95(await load.waits(3 * HELD_SECONDS))

    with Postgres() as postgres:
        settings = UNLIMITED | {"BATTLESHIP_DATABASE_URL": postgres.new_database()}
        (folder / "other").mkdir()
        with Server(folder, **settings) as one, Server(folder / "other", **settings) as other:
            p95 = asyncio.run(p95_ms(one, other))
    meaning = f"ms to an opponent on another worker, with {GAMES_ACROSS_WORKERS} games, p95"
    yield "across_workers_p95_ms", p95, meaning


def _memory(folder: Path) -> Iterator[Figure]:
    with Server(folder, **UNLIMITED) as server:
        used = [asyncio.run(come_and_go(server, GAMES_IN_A_WAVE)) for _ in range(WAVES)]
    for wave, kilobytes in enumerate(used, start=1):
        players = f"{2 * wave * GAMES_IN_A_WAVE:,} players have come and gone"
        yield f"wave_{wave}_mb", kilobytes / 1024, f"MB used after {players}"


def _contests(folder: Path) -> Iterator[Figure]:
    with Server(folder) as server:
        waits, lags, received = asyncio.run(contests.contest_load(server))
    yield "contest_shot_p95_ms", 1000 * _p95(waits), "ms for a shot in a full contest, p95"
    yield "contest_table_lag_s", max(lags), "s by which its table was behind, at most"
    yield "contest_phone_bytes_per_s", max(received), "bytes a second to a phone, at most"
    stored = f"{stored_games.MANY:,} results, to {stored_games.FEW:,}"
    slowdown = asyncio.run(contests.daily_result_slowdown(folder))
    yield "daily_result_slowdown", slowdown, f"× time of the daily's result with {stored}"


def _crowds(folder: Path) -> Iterator[Figure]:
    for crowd in contest_crowds.CROWDS:
        (folder / str(crowd)).mkdir()
        costs = contest_crowds.crowd_costs(folder / str(crowd), crowd)
        for name, cost, what in (
            ("table_shot", costs.table_shot, f"a shot while {crowd} watch a contest's table"),
            ("table_finish", costs.table_finish, "a hunt's last shot meanwhile"),
            ("lobby_finish", costs.lobby_finish, f"a last shot with {crowd} players in the lobby"),
        ):
            yield f"{name}_{crowd}_cpu_ms", cost.cpu_ms, f"ms of CPU for {what}"
            yield f"{name}_{crowd}_kb", cost.sent_kb, "KB sent to them"
        yield f"lobby_finish_{crowd}_mb", costs.lobby_finish.grown_mb, "MB by which the worker grew"


def _record(folder: Path) -> Iterator[Figure]:
    ms = asyncio.run(record.page_ms(folder / "page"))
    alone, beside = asyncio.run(hard_hunts.record_waits(folder / "hunts"))
    yield "hard_hunts_slowdown", beside / alone, "× wait for a record's skill beside ten hard hunts"
    yield "record_ms", ms, f"ms for a record of {record.GAMES:,} games"
    with Server(folder, **UNLIMITED) as server:
        steps = range(HELD_STEPS[1], HELD_STEPS[-1], 100)
        windows = asyncio.run(record.load_beside_grading(server, steps, HELD_P95_MS))
    for index, (name, words) in enumerate([("alone", "alone"), ("grading", "beside grading")]):
        held = (games for games, pair in windows.items() if pair[index].p95_ms <= HELD_P95_MS)
        yield f"held_{name}", max(held, default=0), f"online games held {words}"
    extra = (busy.processor_seconds / alone.processor_seconds for alone, busy in windows.values())
    yield "grading_cpu_ratio", statistics.median(extra), "× the worker's CPU time, beside grading"
    graded = statistics.median(busy.graded for _, busy in windows.values()) / record.WINDOW_SECONDS
    yield "graded_per_s", graded, "classic games graded a second meanwhile"


def _discs(_: Path) -> Iterator[Figure]:
    cost = disc_reviews.slowest_review()
    yield "disc_review_s", cost.seconds, f"s of CPU for the slowest of {disc_reviews.GAMES} reviews"
    yield "disc_review_ratio", cost.seconds / cost.admirals_seconds, "of Admiral's for its moves"


def _own_fleet(folder: Path) -> Iterator[Figure]:
    with Server(folder) as server:
        costs = asyncio.run(refused_fleet.start_costs(server))
    yield "own_fleet_cpu_ms", costs.allowed_cpu_ms, "ms of the worker to start with a crowded fleet"
    yield "refused_fleet_cpu_ms", costs.refused_cpu_ms, "ms for one past the limit"
    yield "refused_fleet_bytes", costs.refused_bytes, "bytes sent for it"


def _arena(folder: Path) -> Iterator[Figure]:
    for rules, ms in arena.added_ms(folder).items():
        name = f"arena_{rules.replace('-', '_')}_ms"
        yield name, ms, f"ms that the arena adds to a bot's move at {rules}"


PARTS: dict[str, Callable[[Path], Iterator[Figure]]] = {
    "services": _in_the_services,
    "idle": _idle_games,
    "social": _social,
    "reviews": _reviews,
    "discs": _discs,
    "floods": _floods,
    "browser": _in_the_browser,
    "throughput": _flat_out,
    "held": _games_held,
    "workers": _across_workers,
    "memory": _memory,
    "contests": _contests,
    "crowds": _crowds,
    "record": _record,
    "fleet": _own_fleet,
    "arena": _arena,
}


@click.command()
@click.option("--json", "as_json", is_flag=True, help="End with the figures as one JSON object.")
@click.option("--only", type=click.Choice(PARTS), multiple=True, help="Run just these parts.")
def report(as_json: bool, only: tuple[str, ...]) -> None:
    """Measure the production build on loopback. docs/speed.md has the method."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(4 * HELD_STEPS[-1], hard)), hard))
    figures = {}
    for part in only or PARTS:
        with tempfile.TemporaryDirectory() as temporary:
            for name, value, meaning in PARTS[part](Path(temporary)):
                figures[name] = round(value, 2)
                click.echo(f"{figures[name]:>10,}  {meaning}")
    if as_json:
        click.echo(json.dumps(figures))


async def _p95_ms(load: GameLoad) -> float:
    return 1000 * _p95(await load.waits(HELD_SECONDS))


def _p95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1]
