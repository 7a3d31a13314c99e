"""Moves a second over real sockets, for the game and for bare Reflex."""

import asyncio
import shutil
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from battleship_app.play.end_state import EndState
from benchmarks.move_cost import CELLS
from tests.drivers.players import fire, online_game, seen, show_boards, start_game, take_seats
from tests.drivers.server import BIN, Server
from tests.drivers.wire import Wire

CLIENTS = 50

Connect = Callable[[str], Awaitable[Wire]]
Step = Callable[[], Awaitable[float]]
"""Makes one move, and returns the seconds from sending it to having its result."""


@dataclass(frozen=True)
class Load:
    per_second: float
    waits: list[float]


def bare_server(folder: Path) -> Server:
    shutil.copytree(Path(__file__).with_name("baseline"), folder)
    server = Server(folder, REFLEX_ENV_MODE="prod", __REFLEX_SKIP_COMPILE="1")
    options = f"--interface asgi --factory --host 127.0.0.1 --port {server.port} bare.bare:app"
    server.command = [BIN / "granian", *options.split()]
    return server


async def bare_client(connect: Connect, _: Random) -> Step:
    wire = await connect("/")

    async def step() -> float:
        moves, sent = wire.vars["moves"], time.perf_counter()
        await wire.send("reflex___state____state.bare___bare____bare.move")
        await wire.until(lambda: wire.vars["moves"] != moves)
        return time.perf_counter() - sent

    return step


async def hot_seat_client(connect: Connect, rng: Random) -> Step:
    """A move here is a whole turn: Show my boards, then the shot. Rematches count as time."""
    await start_game(wire := await connect("/"))
    targets = rng.sample(CELLS, len(CELLS))

    async def step() -> float:
        if wire.vars["phase"] == "over":
            await wire.send(EndState.rematch, **seen(wire))
            await wire.follow_redirect()
        await show_boards(wire)
        sent = time.perf_counter()
        await fire(wire, targets[wire.vars["moves"] // 2])
        return time.perf_counter() - sent

    return step


async def online_pair(connect: Connect, rng: Random) -> Step:
    """Two sockets. A move is one event, and is done when both players have been sent it."""
    wires = await online_game(connect)
    host = wires[0]
    targets = rng.sample(CELLS, len(CELLS))

    async def step() -> float:
        if host.vars["phase"] == "over":
            for wire in wires:
                await wire.send(EndState.rematch, **seen(wire))
            await take_seats(*wires)
        shooter, other = wires if host.vars["phase"] == "turn" else reversed(wires)
        sent = time.perf_counter()
        await fire(shooter, targets[shooter.vars["moves"] // 2])
        await other.until(lambda: other.vars["moves"] == shooter.vars["moves"])
        return time.perf_counter() - sent

    return step


async def measure(
    server: Server,
    client: Callable[[Connect, Random], Awaitable[Step]],
    seconds: float,
    clients: int = CLIENTS,
) -> Load:
    """Each client moves as soon as it has its last result."""
    waits: list[float] = []
    seated = asyncio.Barrier(clients + 1)
    door = asyncio.Semaphore(10)

    async def keep_moving(seed: int) -> None:
        rng, wires = Random(seed), []

        async def connect(path: str) -> Wire:
            wires.append(await Wire(server.port).open(path))
            return wires[-1]

        async with door:
            step = await client(connect, rng)
        await wires[0].idle(seated.wait())
        began = time.perf_counter()
        while time.perf_counter() - began < seconds:
            waits.append(await step())
        await asyncio.gather(*(wire.close() for wire in wires))

    async with asyncio.TaskGroup() as group:
        for seed in range(clients):
            group.create_task(keep_moving(seed))
        await seated.wait()
        began = time.perf_counter()
    return Load(len(waits) / (time.perf_counter() - began), waits)
