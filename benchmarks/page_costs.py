"""The server's CPU time for what a class waits for when it arrives all at once."""

import asyncio
from collections.abc import Awaitable, Callable

from benchmarks.games_held import processor_seconds
from tests.drivers.players import online_game
from tests.drivers.server import Server
from tests.drivers.wire import Wire

VISITS = 40
SETTLING_SECONDS = 0.3
"""A page's last watchers start after it has said that it is loaded."""


async def load_lobby(server: Server) -> list[Wire]:
    """A new guest opens the front page."""
    return [await Wire(server.port).open()]


async def seat_invited_game(server: Server) -> list[Wire]:
    """From the sender's lobby to the first turn: two new guests, and five pages."""
    return list(await online_game(lambda path: Wire(server.port).open(path)))


async def cpu_ms(server: Server, visit: Callable[[Server], Awaitable[list[Wire]]]) -> float:
    """For one visit. They come one after another, and stay until all have been counted."""
    before, _ = processor_seconds(server)
    wires = [wire for _ in range(VISITS) for wire in await visit(server)]
    await asyncio.sleep(SETTLING_SECONDS)
    after, _ = processor_seconds(server)
    await asyncio.gather(*(wire.close() for wire in wires))
    await asyncio.sleep(SETTLING_SECONDS)
    return 1000 * (after - before) / VISITS
