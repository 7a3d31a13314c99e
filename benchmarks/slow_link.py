"""A TCP proxy on loopback that is as slow as a poor mobile connection.

The browser's own throttling leaves out the round trips of connecting and of a WebSocket.
"""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

ROUND_TRIP_SECONDS = 0.15
BYTES_A_SECOND = 1.6e6 / 8
_PACKET = 1460


class _Direction:
    """One way of the link, which all connections share."""

    def __init__(self) -> None:
        self._free_at = 0.0

    async def carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        loop = asyncio.get_running_loop()
        with suppress(OSError):
            while packet := await source.read(_PACKET):
                self._free_at = max(self._free_at, time.monotonic()) + len(packet) / BYTES_A_SECOND
                loop.call_at(self._free_at + ROUND_TRIP_SECONDS / 2, sink.write, packet)
        loop.call_at(max(self._free_at, time.monotonic()) + ROUND_TRIP_SECONDS, sink.close)


@contextmanager
def slow_link(to_port: int) -> Iterator[int]:
    """Yields its own port."""
    up, down, loop = _Direction(), _Direction(), asyncio.new_event_loop()

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(ROUND_TRIP_SECONDS)  # TCP's handshake
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", to_port)
            await asyncio.gather(up.carry(reader, far_writer), down.carry(far_reader, writer))

    async def stop() -> None:
        server.close()
        relays = asyncio.all_tasks() - {asyncio.current_task()}
        for task in relays:
            task.cancel()
        await asyncio.gather(*relays, return_exceptions=True)

    (thread := threading.Thread(target=loop.run_forever)).start()
    starting = asyncio.start_server(relay, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(starting, loop).result()
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        asyncio.run_coroutine_threadsafe(stop(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
