"""What one client's flood of costly work does to another's waits, and to the worker's memory."""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, NamedTuple

import httpx
from PIL import Image

from battleship_app.play.connect_four.page_parts import DropState
from battleship_app.web.http.guests import SESSION_COOKIE
from tests.drivers.accounts import PASSWORD, Account, new_name, register, start_upload
from tests.drivers.discs import rig_discs
from tests.drivers.fleets import NORTH, SOUTH, all_but_the_last_shot, rig
from tests.drivers.pictures import blank_webp, picture_file
from tests.drivers.players import fire, seen, start_game
from tests.drivers.server import Server
from tests.drivers.wire import Wire

SETTINGS = {"BATTLESHIP_FORMS_PER_MINUTE": "1000000"}
"""So that the queues have to hold a flood, and no rate limit stops it first."""

FLOODER, OTHER = "127.0.0.2", "127.0.0.3"
ROUNDS = 5
HEAD_START_SECONDS = 2
RETRY_SECONDS = 1

GUESSES = 150
UPLOADS, UPLOADING_ACCOUNTS, STALLED_SIZE = 60, 6, 14 * 2**20
ADMIRAL_GAMES = 40
REVIEWS = 120

Sender = Coroutine[Any, Any, None]
"""One connection of a flood. It ends once the server has nothing left to do for it."""


class Flood(NamedTuple):
    senders: Callable[[Server, httpx.AsyncClient], Awaitable[list[Sender]]]
    game: str
    level: str
    """The other client plays this: a game in the flooded pool, or else the longest search."""


class Measured(NamedTuple):
    alone: dict[str, float]
    """The median seconds of each action."""
    beside: dict[str, float]
    grown_mb: float


async def measure(server: Server, flood: Flood) -> Measured:
    (worker,) = server.workers()
    async with _http(server, OTHER) as own, _http(server, FLOODER) as flooders:
        other = _OtherClient(server, own, register(server), flood)
        await other.times(rounds=1)  # which starts the process pool
        before = peak = worker.memory_info().rss
        alone = await other.times(ROUNDS)

        async def watch_memory() -> None:
            nonlocal peak
            while True:
                peak = max(peak, worker.memory_info().rss)
                await asyncio.sleep(0.02)

        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(watch_memory())]
            tasks += map(group.create_task, await flood.senders(server, flooders))
            await asyncio.sleep(HEAD_START_SECONDS)
            beside = await other.times(ROUNDS)
            if all(task.done() for task in tasks[1:]):
                raise RuntimeError("The flood was over before the measuring was.")
            for task in tasks:
                task.cancel()
    return Measured(alone, beside, (peak - before) / 2**20)


class _OtherClient:
    def __init__(
        self, server: Server, http: httpx.AsyncClient, account: Account, flood: Flood
    ) -> None:
        self._server = server
        self._http = http
        self._account = account
        self._game, self._level = flood.game, flood.level
        self._photo = picture_file(Image.effect_noise((4000, 3000), 10).convert("RGB"), "JPEG")

    async def times(self, rounds: int) -> dict[str, float]:
        actions = {"login": self._log_in, "upload": self._upload, "reply": self._reply}
        times = [{name: await act() for name, act in actions.items()} for _ in range(rounds)]
        return {name: statistics.median(each[name] for each in times) for name in actions}

    async def _log_in(self) -> float:
        return await self._post("login", data={"email": self._account.email, "password": PASSWORD})

    async def _upload(self) -> float:
        return await self._post("picture", content=self._photo)

    async def _post(self, form: str, **body: Any) -> float:
        began = time.perf_counter()
        if errors := (await self._http.post(form, **body)).json().get("errors"):
            raise RuntimeError(f"The other client was refused: {errors}")
        return time.perf_counter() - began

    async def _reply(self) -> float:
        wire = await Wire(self._server.port, source=OTHER).open()
        await start_game(wire, game=self._game, opponent="computer", level=self._level)
        began = time.perf_counter()
        if self._game == "battleship":
            await fire(wire, "A1")
        else:
            await wire.send(DropState.drop, **seen(wire), column="D")
        await wire.until(lambda: wire.vars["moves"] == 2)
        seconds = time.perf_counter() - began
        await wire.close()
        return seconds


async def _wrong_passwords(server: Server, http: httpx.AsyncClient) -> list[Sender]:
    async def guess() -> None:
        while True:
            answer = await http.post("login", data={"email": new_name("x"), "password": "a guess"})
            await _pause_if_refused(answer)

    return [guess() for _ in range(GUESSES)]


async def _huge_pictures(server: Server, http: httpx.AsyncClient) -> list[Sender]:
    async def upload(session_key: str) -> None:
        cookie = {"cookie": f"{SESSION_COOKIE}={session_key}"}
        while True:
            await _pause_if_refused(await http.post("picture", content=file, headers=cookie))

    file = blank_webp(7000)
    return [upload(key) for key in _uploading_sessions(server)]


async def _stalled_uploads(server: Server, http: httpx.AsyncClient) -> list[Sender]:
    async def stall(session_key: str) -> None:
        loop = asyncio.get_running_loop()
        with start_upload(server, session_key, STALLED_SIZE, FLOODER) as connection:
            connection.setblocking(False)
            with suppress(ConnectionError):
                await loop.sock_sendall(connection, all_but_a_byte)
                await loop.sock_recv(connection, 1)

    all_but_a_byte = bytes(STALLED_SIZE - 1)
    return [stall(key) for key in _uploading_sessions(server)]


async def _admiral_games(server: Server, http: httpx.AsyncClient) -> list[Sender]:
    """Each is on a screen, under a cookie of its own."""
    wires = [Wire(server.port, source=FLOODER) for _ in range(ADMIRAL_GAMES)]
    paths = [rig_discs(server, wire.guest_key, "D", level="admiral") for wire in wires]
    return [
        _watch(await wire.open(path), lambda shown: shown["moves"] == 2)
        for wire, path in zip(wires, paths, strict=True)
    ]


async def _reviews(server: Server, http: httpx.AsyncClient) -> list[Sender]:
    wires = [Wire(server.port, source=FLOODER) for _ in range(REVIEWS)]
    moves = *all_but_the_last_shot(), "F8"
    paths = [rig(server, wire.guest_key, NORTH, SOUTH, *moves) for wire in wires]
    return [
        _watch(await wire.open(f"{path}/review"), lambda shown: not shown["progress"])
        for wire, path in zip(wires, paths, strict=True)
    ]


async def _watch(wire: Wire, is_done: Callable[[dict[str, Any]], bool]) -> None:
    done = asyncio.Event()
    listening = asyncio.create_task(wire.listen(lambda: is_done(wire.vars) and done.set()))
    listening.add_done_callback(lambda _: done.set())
    try:
        await done.wait()
    finally:
        listening.cancel()
        await wire.socket.close()


def _uploading_sessions(server: Server) -> list[str]:
    keys = [register(server).session_key for _ in range(UPLOADING_ACCOUNTS)]
    return keys * (UPLOADS // UPLOADING_ACCOUNTS)


async def _pause_if_refused(answer: httpx.Response) -> None:
    if answer.status_code == httpx.codes.TOO_MANY_REQUESTS:
        await asyncio.sleep(RETRY_SECONDS)


def _http(server: Server, source: str) -> httpx.AsyncClient:
    unlimited = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    return httpx.AsyncClient(
        base_url=f"{server.url}/account/",
        transport=httpx.AsyncHTTPTransport(local_address=source, limits=unlimited),
        timeout=None,
        trust_env=False,
    )


FLOODS = {
    "logins": Flood(_wrong_passwords, "connect-four", "admiral"),
    "pictures": Flood(_huge_pictures, "connect-four", "admiral"),
    "uploads": Flood(_stalled_uploads, "connect-four", "admiral"),
    "moves": Flood(_admiral_games, "connect-four", "recruit"),
    "reviews": Flood(_reviews, "battleship", "admiral"),
}
