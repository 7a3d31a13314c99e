"""What *Start game* with a crowded own fleet costs the worker, within the limit and past it."""

import asyncio
from typing import NamedTuple

from battleship_app.play.lobby_state import LobbyState
from benchmarks.games_held import processor_seconds
from tests.drivers.server import Server
from tests.drivers.wire import Wire

FORM = {"rules": "custom", "size": "12", "fleet": ",".join(["xxx"] * 10), "touching": "no"}
ALLOWED = 60
"""The default limit on new games in a minute."""
REFUSED, REFUSED_A_SECOND = 100, 10


class StartCosts(NamedTuple):
    """Each is a mean. CPU time is the worker's, without its process pool."""

    allowed_cpu_ms: float
    refused_cpu_ms: float
    refused_bytes: float


async def start_costs(server: Server) -> StartCosts:
    wire, allowed_seconds = Wire(server.port), 0.0
    tabs = [Wire(server.port, wire.guest_key) for _ in range(ALLOWED)]
    for tab in tabs:
        await tab.open()
        before = processor_seconds(server)[0]
        await _press_start(tab)
        allowed_seconds += processor_seconds(server)[0] - before
        await tab.close()
    await wire.open()
    wire.frames.clear()
    before = processor_seconds(server)[0]
    for _ in range(REFUSED):
        await asyncio.gather(_press_start(wire), asyncio.sleep(1 / REFUSED_A_SECOND))
    refused_seconds = processor_seconds(server)[0] - before
    await wire.close()
    if wire.redirect or not all(tab.redirect for tab in tabs):
        raise RuntimeError("The limit on new games did not fall between the two parts.")
    sent = sum(len(frame.encode()) for frame in wire.frames)
    return StartCosts(
        1000 * allowed_seconds / ALLOWED, 1000 * refused_seconds / REFUSED, sent / REFUSED
    )


async def _press_start(wire: Wire) -> None:
    await wire.act(LobbyState.start_game, form=FORM)
    await wire.answer()
