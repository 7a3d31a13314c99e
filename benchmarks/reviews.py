"""How soon a review's grades arrive, and whether queued reviews slow a live game."""

import asyncio
import statistics
import time
from random import Random

from battleship_app.computer.catalogue import COMPUTERS
from battleship_app.computer.levels import Level
from battleship_app.games.battleship.placement import random_fleet
from battleship_app.games.battleship.rule_sets import CLASSIC
from battleship_app.games.match import Match
from tests.drivers.fleets import match_between, rig
from tests.drivers.players import fire, start_game
from tests.drivers.server import Server
from tests.drivers.wire import Wire

REVIEWS = 10
REPLIES = 12


async def review_times(server: Server) -> tuple[float, float]:
    """Seconds from asking for a classic game's review: to the replay, and to the grades.

    The server must be fresh, so that starting the process pool is counted.
    """
    wire, path = _rigged(server, 0)
    began = time.perf_counter()
    await wire.open(path)
    replay = time.perf_counter() - began
    await wire.until(lambda: wire.vars["analysis"].get("summary"))
    grades = time.perf_counter() - began
    await wire.until(lambda: not wire.vars["progress"])
    await wire.close()
    return replay, grades


async def reply_times(server: Server) -> tuple[float, float]:
    """The median seconds to Admiral's reply: alone, and while reviews wait in line."""
    alone = await _reply_time(server)
    for wire, path in [_rigged(server, seed) for seed in range(1, REVIEWS + 1)]:
        await (await wire.open(path)).close()
    await asyncio.sleep(1)
    return alone, await _reply_time(server)


async def _reply_time(server: Server) -> float:
    wire, times = await Wire(server.port).open(), []
    await start_game(wire, opponent="computer", level="admiral", rules="classic")
    for cell in CLASSIC.cells[:REPLIES]:
        began = time.perf_counter()
        await fire(wire, str(cell))
        await wire.until(lambda: wire.vars["phase"] == "turn")
        times.append(time.perf_counter() - began)
    await wire.close()
    return statistics.median(times)


def _rigged(server: Server, seed: int) -> tuple[Wire, str]:
    wire = Wire(server.port)
    return wire, rig_played_game(server, wire.guest_key, seed, Level.OFFICER) + "/review"


def rig_played_game(server: Server, guest_key: str, seed: int, level: Level) -> str:
    """A classic game, in which both sides played as this level does. Returns its path."""
    rng = Random(seed)
    one, two = random_fleet(CLASSIC, rng), random_fleet(CLASSIC, rng)
    match: Match = match_between(one, two, level=level, rules="classic")
    while match.game and not match.ending:
        seat, choose = match.to_act, COMPUTERS[match.kind].choose_move
        match = match.play(seat, choose(match.game.view(seat), seat, level, len(match.log)))
    moves = (move.notation for move in match.log)
    return rig(server, guest_key, one, two, *moves, level=level.value, rules="classic")
