"""A TCP proxy on loopback that can delay bytes, stop passing them without closing, and cut."""

import asyncio
import copy
import threading
from contextlib import suppress
from typing import Self

from tests.drivers.server import Server, free_port

UP, DOWN = "to the server", "to the browser"


class _Connection:
    def __init__(self) -> None:
        self.passes = {UP: asyncio.Event(), DOWN: asyncio.Event()}
        self.writers: list[asyncio.StreamWriter] = []

    def stall(self, *directions: str) -> None:
        for direction, passes in self.passes.items():
            passes.clear() if direction in directions else passes.set()


class Proxy:
    """It runs in a thread of its own, so that a test can wait on a browser meanwhile."""

    def __init__(self, server: Server) -> None:
        self.delay = 0.0
        """Seconds, each way."""
        self.site = copy.copy(server)
        """The server, at the proxy's address."""
        self.site.port = free_port()
        self.site.url = f"http://127.0.0.1:{self.site.port}"
        self.refused: list[bytes] = []
        """The start of each request that was turned away."""
        self._refuses = False
        self._target = server.port
        self._connections: list[_Connection] = []
        self._new_ones_stall: tuple[str, ...] = ()

    def stall(self, *directions: str, new_ones_too: bool = False) -> None:
        """A silent drop, by default both ways. Neither end is told, not even of a close."""
        self._change(directions or (UP, DOWN), new_ones_too)

    def go_offline(self) -> None:
        self.stall(new_ones_too=True)

    def resume(self) -> None:
        """What was held up is delivered, however late."""
        self._change((), new_ones_too=False)

    def refuse(self) -> None:
        """Cuts, and turns new connections away, as when the server is down."""
        self.cut(then_refuse=True)

    def cut(self, *, then_refuse: bool = False) -> None:
        """What was held up is lost."""
        self._new_ones_stall, self._refuses = (), then_refuse
        asyncio.run_coroutine_threadsafe(self._cut(), self._loop).result()

    def _change(self, directions: tuple[str, ...], new_ones_too: bool) -> None:
        async def change() -> None:
            self._new_ones_stall = directions if new_ones_too else ()
            for connection in self._connections:
                connection.stall(*directions)

        asyncio.run_coroutine_threadsafe(change(), self._loop).result()

    async def _cut(self) -> None:
        while self._connections:
            connection = self._connections.pop()
            for writer in connection.writers:
                writer.transport.abort()
            connection.stall()  # in no direction, so that its tasks end

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if self._refuses:
            self.refused += filter(None, [await reader.read(100)])
            writer.transport.abort()
            return
        self._connections.append(connection := _Connection())
        connection.stall(*self._new_ones_stall)
        connection.writers.append(writer)
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target)
            connection.writers.append(to_server)
            await asyncio.gather(
                self._pump(reader, to_server, connection.passes[UP]),
                self._pump(from_server, writer, connection.passes[DOWN]),
            )
        for each in connection.writers:
            each.close()

    async def _pump(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, passes: asyncio.Event
    ) -> None:
        while True:
            data = await reader.read(2**20)
            await asyncio.sleep(self.delay)
            await passes.wait()
            if not data or writer.is_closing():
                return writer.close()
            writer.write(data)

    async def _run(self, listening: threading.Event) -> None:
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._serve, "127.0.0.1", self.site.port)
        listening.set()
        await self._stopping.wait()
        listener.close()
        await self._cut()

    def __enter__(self) -> Self:
        listening = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._run(listening)])
        self._thread.start()
        listening.wait()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()
