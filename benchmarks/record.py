"""The time of a long record's page, and whether grading its games slows live play."""

import asyncio
import statistics
import time
from collections.abc import Iterable
from contextlib import aclosing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple

from sqlalchemy import insert

from battleship_app.coach.record.record_text import record_text
from battleship_app.coach.record.result_queries import RESULT
from battleship_app.computer.battleship.reasons import Cause
from battleship_app.computer.levels import Level
from battleship_app.core.caller import Caller
from battleship_app.core.database.tables import ensure_person
from benchmarks.games_held import game_load, processor_seconds
from benchmarks.move_cost import services_in
from benchmarks.reviews import rig_played_game
from tests.drivers.server import Server
from tests.drivers.wire import Wire

GAMES = 5_000
ROUNDS = 50
BACKLOG = 120
WINDOW_SECONDS = 8


class Window(NamedTuple):
    p95_ms: float
    processor_seconds: float
    graded: int


async def page_ms(folder: Path) -> float:
    """The median, from the first query to the finished page data."""
    (services, database), rng, now = services_in(folder), Random(0), datetime.now(UTC)
    rows = [
        {
            "person_id": "ann",
            "match_id": f"{rng.getrandbits(96):x}",
            "seat": 1,
            "kind": "battleship",
            "rules": rng.choice(["tetris", "classic"]),
            "opponent": rng.choice(list(Level)).value,
            "won": rng.random() < 0.5,
            "shots": rng.randint(20, 60),
            "practice": rng.random() < 0.1,
            "ended_at": now,
            "graded": True,
            "skill": rng.random(),
            "mistakes": ",".join(rng.choices(list(Cause), k=6)),
        }
        for _ in range(GAMES)
    ]
    with database.writer.begin() as connection:
        ensure_person(connection, "ann", now)
        connection.execute(insert(RESULT), rows)
    times = []
    for _ in range(ROUNDS):
        began = time.perf_counter()
        async with aclosing(services.records.watch(Caller("ann", "tab"), timedelta())) as records:
            record_text(await anext(records))
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


async def load_beside_grading(
    server: Server, steps: Iterable[int], most_ms: float
) -> dict[int, tuple[Window, Window]]:
    """For each number of online games: with nothing to grade, and with grading never idle."""
    player, windows = Wire(server.port), {}
    for seed in range(BACKLOG):
        rig_played_game(server, player.guest_key, seed, Level.RECRUIT)

    async def sql(statement: str) -> list[tuple[int]]:
        return await asyncio.to_thread(server.sql, statement)

    async def window() -> Window:
        before = processor_seconds(server)[0]
        waits = await load.waits(WINDOW_SECONDS)
        p95 = 1000 * statistics.quantiles(waits, n=20, method="inclusive")[-1]
        ((graded,),) = await sql("SELECT count(*) FROM review")
        return Window(p95, processor_seconds(server)[0] - before, graded)

    async with game_load(server) as load:
        for games in steps:
            await load.grow_to(games)
            alone = await window()
            await sql("DELETE FROM review")
            await sql("UPDATE result SET graded = 0")
            await (await player.open("/record")).close()
            windows[games] = alone, await window()
            await sql("UPDATE result SET graded = 1")
            if windows[games][1].graded >= BACKLOG:
                raise RuntimeError("Grading ran out of games, so it was idle for some of the time.")
            if min(each.p95_ms for each in windows[games]) > most_ms:
                break
    return windows
