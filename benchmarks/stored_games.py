"""Whether finished games, however many, slow down anything that is live."""

import statistics
import time
from collections.abc import Awaitable
from contextlib import aclosing
from pathlib import Path

from sqlalchemy import Connection, text

from battleship_app.core.caller import Caller
from battleship_app.core.database.tables import PERSON
from battleship_app.play.match.match_queries import MATCH, MOVE, SEAT
from battleship_app.play.match.new_match import Plan
from battleship_app.play.match.screens import SCREEN
from benchmarks.move_cost import CELLS, services_in
from tests.drivers.fleets import NORTH, SOUTH, after, all_but_the_last_shot, match_between, save
from tests.drivers.services import Services

FEW, MANY = 1_000, 100_000
GAMES_A_PERSON = 20
ROUNDS = 300

# Scattered, as real ids are, so that the indexes grow as they really would.
_MATCH_ID = "printf('%08x-%d', n * 2654435761 % 4294967296, n)"
_PERSON_ID = f"'person ' || (n / {GAMES_A_PERSON})"


async def slowdowns(folder: Path) -> dict[str, float]:
    """For the lobby, a move and the sweeper: the median time with MANY, to that with FEW."""
    both = []
    for games in (FEW, MANY):
        services, database = services_in(folder / str(games))
        with database.writer.begin() as connection:  # too long for the deadline of a write
            _fill(connection, games)
        both.append(services)
    rounds = [[await _round(services, number) for services in both] for number in range(ROUNDS)]
    return {
        name: statistics.median(many[name] for _, many in rounds)
        / statistics.median(few[name] for few, _ in rounds)
        for name in ("lobby", "move", "sweep")
    }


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


def _fill(connection: Connection, games: int) -> None:
    """Copies of one finished game, and of its player, who has a tab on record."""
    save(connection, after(match_between(NORTH, SOUTH), *all_but_the_last_shot(), "F8"))
    connection.execute(text("INSERT INTO screen VALUES ('ann', 'tab', NULL, datetime('now'))"))
    for table, step, changed in (
        (PERSON, GAMES_A_PERSON, {"id": _PERSON_ID}),
        (SCREEN, GAMES_A_PERSON, {"person_id": _PERSON_ID}),
        (MATCH, 1, {"id": _MATCH_ID, "series_id": _MATCH_ID}),
        (SEAT, 1, {"match_id": _MATCH_ID, "person_id": _PERSON_ID}),
        (MOVE, 1, {"match_id": _MATCH_ID}),
    ):
        names = table.c.keys()
        connection.exec_driver_sql(
            f"WITH RECURSIVE copy(n) AS (SELECT 0 UNION ALL SELECT n + {step} FROM copy "
            f"WHERE n + {step} < {games}) INSERT INTO {table.name} ({', '.join(names)}) "
            f"SELECT {', '.join(changed.get(name, name) for name in names)} "
            f"FROM copy CROSS JOIN {table.name}"
        )
