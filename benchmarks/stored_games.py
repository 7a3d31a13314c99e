"""Whether stored games, however many, slow down anything that is live."""

import statistics
import time
from collections.abc import Awaitable
from contextlib import aclosing
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Connection, text

from battleship_app.core.caller import Caller
from battleship_app.core.database.tables import PERSON
from battleship_app.games.match import Match
from battleship_app.play.match.match_queries import MATCH, MOVE, SEAT
from battleship_app.play.match.new_match import Plan
from battleship_app.play.match.screens import SCREEN
from benchmarks.move_cost import CELLS, services_in
from tests.drivers.fleets import NORTH, SOUTH, after, all_but_the_last_shot, match_between, save
from tests.drivers.server import Server
from tests.drivers.services import Services

FEW, MANY = 1_000, 100_000
GAMES_A_PERSON = 20
ROUNDS = 300
STARTS = 3

# Scattered, as real ids are, so that the indexes grow as they really would.
_MATCH_ID = "printf('%08x-%d', n * 2654435761 % 4294967296, n)"
_PERSON_ID = f"'person ' || (n / {GAMES_A_PERSON})"
_SEATED_ID = (
    f"CASE person_id WHEN 'ann' THEN {_PERSON_ID} ELSE 'friend ' || (n / {GAMES_A_PERSON}) END"
)


async def slowdowns(folder: Path, *, idle: bool) -> dict[str, float]:
    """For each kind of work: the median time with MANY, to that with FEW.

    The games are finished or, with `idle`, unfinished ones with no clock.
    """
    both = []
    for games in (FEW, MANY):
        services, database = services_in(folder / f"{games} {idle}")
        with database.writer.begin() as connection:  # too long for the deadline of a write
            _fill(connection, games, _idle_game() if idle else _finished_game())
        both.append(services)
    rounds = [[await _round(services, number) for services in both] for number in range(ROUNDS)]
    return {
        name: statistics.median(many[name] for _, many in rounds)
        / statistics.median(few[name] for few, _ in rounds)
        for name in rounds[0][0]
    }


def start_slowdown(folder: Path) -> float:
    """After `slowdowns` with `idle`: how much longer a server takes to answer with MANY."""
    times: dict[int, list[float]] = {FEW: [], MANY: []}
    for _ in range(STARTS):
        for games, taken in times.items():
            began = time.perf_counter()
            with Server(folder, BATTLESHIP_DATA_DIR=str(folder / f"{games} True")):
                taken.append(time.perf_counter() - began)
    return statistics.median(times[MANY]) / statistics.median(times[FEW])


def _finished_game() -> Match:
    return after(match_between(NORTH, SOUTH), *all_but_the_last_shot(), "F8")


def _idle_game() -> Match:
    match = match_between(NORTH, SOUTH, opponent_id="friend", own_pace=True)
    return after(match, *all_but_the_last_shot()[:10])._replace(played_at=datetime.now(UTC))


async def _round(services: Services, number: int) -> dict[str, float]:
    tab = Caller(f"person {number % (FEW // GAMES_A_PERSON)}", "tab")
    view = await services.matches.start(tab, Plan("battleship", {"rules": "tetris"}))
    await services.matches.show_boards(tab, view.match_id, 0)

    async def open_lobby() -> None:
        for watcher in (services.match_watch.watch_lobby(tab), services.pending_games.watch(tab)):
            async with aclosing(watcher):
                await anext(watcher)

    return {
        "move": await _seconds(services.matches.play(tab, view.match_id, 0, CELLS[0])),
        "lobby": await _seconds(open_lobby()),
        "sweep": await _seconds(services.housekeeping.sweep()),
    }


async def _seconds(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


def _fill(connection: Connection, games: int, match: Match) -> None:
    """Copies of one game, and of its player, who has a tab on record."""
    save(connection, match)
    connection.execute(text("INSERT INTO screen VALUES ('ann', 'tab', NULL, datetime('now'))"))
    for table, step, changed in (
        (PERSON, GAMES_A_PERSON, {"id": _SEATED_ID.replace("person_id", "id")}),
        (SCREEN, GAMES_A_PERSON, {"person_id": _PERSON_ID}),
        (MATCH, 1, {"id": _MATCH_ID, "series_id": _MATCH_ID}),
        (SEAT, 1, {"match_id": _MATCH_ID, "person_id": _SEATED_ID}),
        (MOVE, 1, {"match_id": _MATCH_ID}),
    ):
        names = table.c.keys()
        connection.exec_driver_sql(
            f"WITH RECURSIVE copy(n) AS (SELECT 0 UNION ALL SELECT n + {step} FROM copy "
            f"WHERE n + {step} < {games}) INSERT INTO {table.name} ({', '.join(names)}) "
            f"SELECT {', '.join(changed.get(name, name) for name in names)} "
            f"FROM copy CROSS JOIN {table.name}"
        )
