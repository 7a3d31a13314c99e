"""A full contest at a human pace, and the daily's result with many others stored."""

import asyncio
import gc
import statistics
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.contests.entrants import MOST_ENTRANTS
from battleship_app.contests.hunt_queries import HUNT
from battleship_app.contests.hunt_result_text import daily_card
from battleship_app.core.caller import Caller
from battleship_app.core.database.tables import PERSON
from battleship_app.play.battleship.turn_state import TurnState
from battleship_app.play.match.match_queries import MATCH, SEAT
from benchmarks.move_cost import CELLS, services_in
from benchmarks.stored_games import FEW, MANY, ROUNDS
from tests.drivers.hunts import ROW_BY_ROW, UTC, cells_of, fire_all, first, graded
from tests.drivers.players import join_contest, new_contest, seen
from tests.drivers.server import Server
from tests.drivers.services import Services
from tests.drivers.wire import Wire

SHOT_EVERY, SHOTS_EACH = 2, 15
_PLAYER = Caller("player", "tab")


class ContestLoad(NamedTuple):
    waits: list[float]
    """The seconds from when each shot was due until its player had the result."""
    lags: list[float]
    """The seconds from then until the maker's table counted it."""
    bytes_a_second: list[float]
    """What each phone received while it hunted, its rivals included."""


async def contest_load(server: Server) -> ContestLoad:
    maker, code = await new_contest(server)
    fleet = cells_of(server.sql("SELECT setup FROM contest_fleet WHERE contest_id = ?", code)[0][0])
    load, fired = ContestLoad([], [], []), dict[str, list[float]]()
    counted, start = dict[str, int](), asyncio.Event()

    def read_table() -> None:
        for row in maker.vars["standings"]:
            news = fired.get(row["name"], [])[counted.get(row["name"], 0) : row["total"]]
            load.lags.extend(time.monotonic() - at for at in news)
            counted[row["name"]] = counted.get(row["name"], 0) + len(news)

    async def hunt(wire: Wire, name: str, rng: Random) -> None:
        await wire.idle(start.wait())
        due, fired[name] = time.monotonic() + rng.random() * SHOT_EVERY, []
        began, earlier_frames = time.monotonic(), len(wire.frames)
        for shots, cell in enumerate(_shots(fleet, rng), start=1):
            await wire.idle(asyncio.sleep(due - time.monotonic()))
            await wire.act(TurnState.fire, **seen(wire), cell=cell)
            await wire.until(lambda shots=shots: wire.vars["moves"] == shots)
            fired[name].append(time.monotonic())
            load.waits.append(time.monotonic() - due)
            due += SHOT_EVERY
        received = wire.frames[earlier_frames:]
        if not any("sank the" in frame for frame in received):
            raise RuntimeError("A phone never heard of its rivals.")
        load.bytes_a_second.append(len("".join(received).encode()) / (time.monotonic() - began))

    async with asyncio.TaskGroup() as group:
        big_screen, hunts = group.create_task(maker.listen(read_table)), []
        for number in range(MOST_ENTRANTS):
            wire = await join_contest(server, code, name := f"Player {number}")
            hunts.append(group.create_task(hunt(wire, name, Random(number))))
        gc.freeze()
        await asyncio.sleep(SHOT_EVERY)
        start.set()
        await asyncio.gather(*hunts)
        await asyncio.sleep(3 * SHOT_EVERY)
        big_screen.cancel()
    if len(load.lags) != len(load.waits):
        raise RuntimeError("The table never showed some of the shots.")
    return load


def _shots(fleet: list[str], rng: Random) -> list[str]:
    """They sink two ships, which is about as often as a player does."""
    hits = fleet[:8]
    shots = hits + rng.sample([cell for cell in CELLS if cell not in fleet], SHOTS_EACH - len(hits))
    return rng.sample(shots, len(shots))


async def daily_result_slowdown(folder: Path) -> float:
    """The median time to make the result's card with MANY results that day, to that with FEW."""
    both = []
    for results in (FEW, MANY):
        services, database = services_in(folder / str(results))
        match_id = await services.daily.play(_PLAYER, UTC)
        await fire_all(services, _PLAYER, match_id, ROW_BY_ROW)
        finished = await graded(services, _PLAYER, match_id)
        while (await services.daily.result(_PLAYER, finished, UTC)).par is None:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        with database.writer.begin() as connection:  # too long for the deadline of a write
            _fill(connection, results)
        both.append((services, match_id))
    rounds = [[await _card_seconds(*each) for each in both] for _ in range(ROUNDS)]
    few, many = map(statistics.median, zip(*rounds, strict=True))
    return many / few


async def _card_seconds(services: Services, match_id: str) -> float:
    began = time.perf_counter()
    result = await first(services.hunts.watch(_PLAYER, match_id))
    daily_card(result, await services.daily.result(_PLAYER, result, UTC), "")
    return time.perf_counter() - began


def _fill(connection: Connection, results: int) -> None:
    """Copies of the one result, each by another person, with scores of 20 to 59 shots."""
    counting = (
        f"WITH RECURSIVE copy(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < {results})"
    )
    own = "printf('%08x-%d', n * 2654435761 % 4294967296, n)"
    for table, changed in (
        (PERSON, {"id": own}),
        (MATCH, {"id": own, "series_id": own, "moves": "20 + n % 40"}),
        (SEAT, {"match_id": own, "person_id": f"iif(person_id IS NULL, NULL, {own})"}),
        (HUNT, {"match_id": own, "person_id": own}),
    ):
        names = table.c.keys()
        connection.exec_driver_sql(
            f"{counting} INSERT INTO {table.name} ({', '.join(names)}) "
            f"SELECT {', '.join(changed.get(name, name) for name in names)} "
            f"FROM copy CROSS JOIN {table.name}"
        )
    connection.exec_driver_sql(
        "REPLACE INTO spread SELECT contest_id, moves, count(*) FROM match GROUP BY moves"
    )
