"""What one shot costs the server while a contest's players sit in the lobby, or watch its table."""

import asyncio
import operator
import statistics
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from battleship_app.contests.lobby_cards import OwnContestsState
from battleship_app.core.tokens import new_token, token_hash
from benchmarks.games_held import kilobytes_used, processor_seconds
from benchmarks.move_cost import services_in
from tests.drivers.full_contests import FLEETS, full_rounds
from tests.drivers.hunts import cells_of
from tests.drivers.players import fire
from tests.drivers.server import UNLIMITED, Server
from tests.drivers.wire import Wire

CROWDS = 20, 200
ROUNDS, SHOOTERS = 5, 5
QUIET_SECONDS = 1.5
"""Longer than the pause between two updates of a page."""
PATIENCE_SECONDS = 180


class Cost(NamedTuple):
    cpu_ms: float
    sent_kb: float
    grown_mb: float


class CrowdCosts(NamedTuple):
    table_shot: Cost
    table_finish: Cost
    """Of a shot that ends a hunt, and so moves other players' places."""
    lobby_finish: Cost


def crowd_costs(folder: Path, crowd: int) -> CrowdCosts:
    """Each is the median for SHOOTERS players, who are on the last fleet of the last round."""
    guests = [new_token() for _ in range(crowd)]
    code = asyncio.run(_prepare(folder / "data", guests))
    with Server(folder, **UNLIMITED) as server:
        return asyncio.run(_measure(server, code, guests))


async def _prepare(folder: Path, guests: list[str]) -> str:
    services, database = services_in(folder)
    people = [token_hash(guest) for guest in guests]
    codes = await full_rounds(services, database, people, ROUNDS, finished_in_last=FLEETS - 1)
    database.close()
    return codes[-1]


async def _measure(server: Server, code: str, guests: list[str]) -> CrowdCosts:
    query = "SELECT setup FROM contest_fleet WHERE contest_id = ? AND number = ?"
    *cells, last_but_one, last = cells_of(server.sql(query, code, FLEETS)[0][0])

    async def hunter(guest: str, shots: list[str]) -> Wire:
        wire = await Wire(server.port, guest).open("/join")
        await wire.act(OwnContestsState.play_contest, code=code, entrant_id="")
        await wire.follow_redirect()
        for cell in shots:
            await fire(wire, cell)
        return wire

    table_shots, table_finishes, lobby_finishes = [], [], []
    async with _crowd_at(server, f"/contest/{code}", guests) as cost_of:
        for guest in guests[:SHOOTERS]:
            wire = await hunter(guest, cells)
            table_shots.append(await cost_of(wire, last_but_one))
            table_finishes.append(await cost_of(wire, last))
            await wire.close()
    async with _crowd_at(server, "/", guests) as cost_of:
        for guest in guests[SHOOTERS : 2 * SHOOTERS]:
            wire = await hunter(guest, [*cells, last_but_one])
            lobby_finishes.append(await cost_of(wire, last))
            await wire.close()
    return CrowdCosts(*map(_typical, (table_shots, table_finishes, lobby_finishes)))


@asynccontextmanager
async def _crowd_at(
    server: Server, path: str, guests: list[str]
) -> AsyncIterator[Callable[[Wire, str], Awaitable[Cost]]]:
    """Opens the page for each guest. Yields a function that fires a shot, and returns its cost."""
    received = [0] * len(guests)

    async def count_bytes(index: int, wire: Wire) -> None:
        async for frame in wire.socket:
            if frame == "2":
                await wire.socket.send("3")
            else:
                received[index] += len(str(frame).encode())

    async def until_quiet() -> None:
        seen = None
        while seen != received:
            seen = received.copy()
            await asyncio.sleep(QUIET_SECONDS)

    async def until_all_have_heard(before: list[int]) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while any(map(operator.eq, received, before)):  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def cost_of(shooter: Wire, cell: str) -> Cost:
        await shooter.idle(until_quiet())
        before, cpu, memory = received.copy(), processor_seconds(server)[0], kilobytes_used(server)
        await fire(shooter, cell)
        await shooter.idle(until_all_have_heard(before))
        return Cost(
            1000 * (processor_seconds(server)[0] - cpu),
            (sum(received) - sum(before)) / 1000,
            (kilobytes_used(server) - memory) / 1024,
        )

    async with asyncio.TaskGroup() as tasks:
        pages = {}
        for index, guest in enumerate(guests):
            wire = await Wire(server.port, guest).open(path)
            await wire.until(lambda wire=wire: wire.vars["standings"] or wire.vars["own_contests"])
            pages[wire] = tasks.create_task(count_bytes(index, wire))
        yield cost_of
        for wire, counting in pages.items():
            counting.cancel()
            await wire.close()


def _typical(costs: list[Cost]) -> Cost:
    """The median time and bytes. Memory is the most, since a later shot can use it again."""
    cpu_ms, sent_kb, grown_mb = zip(*costs, strict=True)
    return Cost(statistics.median(cpu_ms), statistics.median(sent_kb), max(grown_mb))
