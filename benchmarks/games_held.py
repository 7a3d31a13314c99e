"""Many online games at a human pace, with a flood or games against Admiral beside them."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from itertools import count
from random import Random
from typing import Any

import psutil
from websockets.exceptions import WebSocketException

from battleship_app.games.battleship.rule_sets import CLASSIC
from battleship_app.play.battleship.turn_state import TurnState
from battleship_app.play.end_state import EndState
from battleship_app.play.game_state import GameState
from battleship_app.web.reflex_compat.socket_states import SWEEP_SECONDS
from benchmarks.move_cost import CELLS
from tests.drivers.players import fire, online_game, seen, start_game
from tests.drivers.server import Server
from tests.drivers.wire import Wire

MOVE_EVERY = 5
SETTLING_SECONDS = 3
SEATED_AT_ONCE = 8
_FLOODER = "127.0.0.2"


class GameLoad:
    def __init__(self, server: Server, opponents_server: Server, tasks: asyncio.TaskGroup) -> None:
        self.server = server
        self._opponents_server = opponents_server
        self.computer_moves = 0
        self._games: list[tuple[tuple[Wire, Wire], list[asyncio.Task[None]]]] = []
        self._tasks = tasks
        self._running: list[asyncio.Task[None]] = []
        self._waits: list[float] = []
        self._growing = False

    async def grow_to(self, games: int) -> None:
        seeds = iter(range(len(self._games), games))

        async def seat() -> None:
            for seed in seeds:
                wires = await _seated_pair(self.server, self._opponents_server)
                heard = [asyncio.Event(), asyncio.Event()]
                work = [wire.listen(event.set) for wire, event in zip(wires, heard, strict=True)]
                work.append(self._keep_moving(wires, heard, Random(seed)))
                self._games.append((wires, list(map(self.start, work))))

        self._growing = True
        await asyncio.gather(*(seat() for _ in range(SEATED_AT_ONCE)))
        self._growing = False
        gc.freeze()  # or this process's own collector would be timed as the server
        await asyncio.sleep(SETTLING_SECONDS)

    async def shrink_to(self, games: int) -> None:
        self._growing = True
        while len(self._games) > games:
            wires, tasks = self._games.pop()
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            await _give_up(wires)
        await self.grow_to(games)

    async def waits(self, seconds: float) -> list[float]:
        """The seconds from when each move was due until the opponent had it."""
        self._waits = []
        await asyncio.sleep(seconds)
        return self._waits

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._running.append(self._tasks.create_task(work))
        return self._running[-1]

    def stop(self) -> None:
        for task in self._running:
            task.cancel()

    async def play_admiral(self, seed: int) -> None:
        """Plays by the classic rules, where Admiral is slowest, with no pause on our side."""
        await start_game(
            wire := await Wire(self.server.port).open(),
            opponent="computer",
            level="admiral",
            rules="classic",
        )
        targets = Random(seed).sample(CLASSIC.cells, len(CLASSIC.cells))
        while True:
            await wire.until(lambda: wire.vars["phase"] != "waiting")
            if wire.vars["phase"] == "over":
                await wire.send(EndState.rematch, **seen(wire))
                await wire.follow_redirect()
            else:
                self.computer_moves += 1
                await fire(wire, str(targets[wire.vars["moves"] // 2]))

    async def flood(self) -> None:
        """Sound events as fast as they can be sent, on a new socket whenever one is closed."""
        while True:
            with suppress(WebSocketException, OSError):
                wire = await Wire(self.server.port, source=_FLOODER).open()
                while True:
                    await wire.send(TurnState.fire, match_id="none", step=0, cell="A1")
                    await asyncio.sleep(0)
            await asyncio.sleep(0.01)

    async def _keep_moving(
        self, wires: tuple[Wire, Wire], heard: list[asyncio.Event], rng: Random
    ) -> None:
        targets, due = rng.sample(CELLS, len(CELLS)), time.monotonic() + rng.random() * MOVE_EVERY
        beats = count(rng.randrange(6))
        while wires[0].vars["phase"] != "over":
            await asyncio.sleep(due - time.monotonic())
            move = max(wire.vars["moves"] for wire in wires)
            # While others are being seated, it moves just often enough to keep ahead of its clock.
            if not self._growing or next(beats) % 6 == 0:
                shooter, other = move % 2, 1 - move % 2
                await wires[shooter].act(
                    TurnState.fire, **seen(wires[shooter]), cell=targets[move // 2]
                )
                while wires[other].vars["moves"] == move:
                    await heard[other].wait()
                    heard[other].clear()
                self._waits.append(time.monotonic() - due)
            due += MOVE_EVERY
        raise RuntimeError("A game ended, so the load is no longer what it is said to be.")


@asynccontextmanager
async def game_load(
    server: Server, opponents_server: Server | None = None
) -> AsyncIterator[GameLoad]:
    async with asyncio.TaskGroup() as tasks:
        yield (load := GameLoad(server, opponents_server or server, tasks))
        load.stop()


def kilobytes_used(server: Server) -> float:
    return sum(worker.memory_info().rss for worker in server.workers()) / 1024


def processor_seconds(server: Server) -> tuple[float, float]:
    """The server's workers', and this process's."""
    workers = sum(sum(worker.cpu_times()[:2]) for worker in server.workers())
    return workers, sum(psutil.Process().cpu_times()[:2])


async def come_and_go(server: Server, games: int) -> float:
    """Each pair sits down, fires, resigns and leaves. Returns the memory used afterwards."""

    async def keep_visiting() -> None:
        for _ in range(games // SEATED_AT_ONCE):
            wires = await _seated_pair(server, server)
            await fire(wires[0], "A1")
            await _give_up(wires)

    await asyncio.gather(*(keep_visiting() for _ in range(SEATED_AT_ONCE)))
    await asyncio.sleep(2 * SWEEP_SECONDS + 1)
    return kilobytes_used(server)


async def _seated_pair(server: Server, opponents_server: Server) -> tuple[Wire, Wire]:
    ports = iter([server.port, opponents_server.port])
    return await online_game(lambda path: Wire(next(ports)).open(path))


async def _give_up(wires: tuple[Wire, Wire]) -> None:
    host = wires[0]
    while host.vars["phase"] != "over":  # a move may still have been on its way
        refusals = host.vars["alert_number"]
        await host.send(GameState.quit_game, **seen(host))
        await host.until(
            lambda before=refusals: (
                host.vars["phase"] == "over" or host.vars["alert_number"] > before
            )
        )
    await asyncio.gather(*(wire.close() for wire in wires))
