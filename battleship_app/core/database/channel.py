"""The channel on which workers send each other messages: PostgreSQL's LISTEN and NOTIFY.

It uses threads, like every other call to the database. psycopg's asynchronous connections do not
work on Windows' event loop.
"""

import asyncio
import threading
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from battleship_app.core.database import engines
from battleship_app.core.database.revision import current_revision

TIMEOUT_SECONDS = 2
PIECE_LENGTH = 7_900
"""A payload of 8,000 bytes would abort its transaction, so a message is sent in pieces."""

# Two sites may share a database, each in a schema of its own.
_NAME = "CAST('battleship ' || current_schema() AS name)"
_NOTIFY = text(f"SELECT pg_notify({_NAME}, :payload)")


class ChannelDown(Exception):
    """Messages may have been lost. Its text is for the log."""


def notify(connection: Connection, message: str) -> None:
    """Sends ASCII text if the transaction commits. Each transaction may send one message."""
    pieces = [message[at : at + PIECE_LENGTH] for at in range(0, len(message), PIECE_LENGTH)]
    for number, piece in enumerate(pieces, start=1):
        # The count also keeps equal pieces apart, which PostgreSQL would deliver only once.
        connection.execute(_NOTIFY, {"payload": f"{len(pieces) - number} {piece}"})


class Channel:
    """Two connections: one listens, and one sends what is not part of a write."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._engine = engines.open_engine(
            url, writes=True, lock_timeout=TIMEOUT_SECONDS, answer_timeout=TIMEOUT_SECONDS
        )
        self._sender = ThreadPoolExecutor(1, "notify")

    async def send(self, message: str) -> str:
        """Returns the revision of the database's schema. Raises ChannelDown."""

        def send() -> str:
            try:
                with self._engine.begin() as connection:
                    notify(connection, message)
                    return current_revision(connection)
            except DBAPIError as error:
                raise ChannelDown(engines.first_line(error)) from error

        return await asyncio.get_running_loop().run_in_executor(self._sender, send)

    @asynccontextmanager
    async def listen(self) -> AsyncIterator["Listener"]:
        """Every message that commits from now on can be received. Raises ChannelDown."""
        listener = Listener()
        threading.Thread(target=listener.run, args=[self._url], name="listen", daemon=True).start()
        try:
            await listener.receive()  # the empty message that says that it is listening
            yield listener
        finally:
            listener.stopped.set()

    def close(self) -> None:
        self._sender.submit(self._engine.dispose)


class Listener:
    def __init__(self) -> None:
        self.stopped = threading.Event()
        self._loop = asyncio.get_running_loop()
        self._messages: asyncio.Queue[str | ChannelDown] = asyncio.Queue()

    async def receive(self) -> str:
        """The next message, in the order of the commits. Raises ChannelDown."""
        message = await self._messages.get()
        if isinstance(message, ChannelDown):
            raise message
        return message

    def run(self, url: str) -> None:
        """Runs in a thread, until the connection fails or `stopped` is set."""
        try:
            self._listen(url)
        except Exception as error:
            self._deliver(ChannelDown(engines.first_line(error)))

    def _listen(self, url: str) -> None:
        from battleship_app.core.database import postgresql

        with postgresql.listening(url, _NAME, TIMEOUT_SECONDS) as connection:
            self._deliver("")
            message = ""
            while not self.stopped.is_set():
                for notification in connection.notifies(timeout=TIMEOUT_SECONDS / 4):
                    pieces_left, _, piece = notification.payload.partition(" ")
                    message += piece
                    if not pieces_left.isdecimal() or pieces_left == "0":
                        self._deliver(message)
                        message = ""

    def _deliver(self, message: str | ChannelDown) -> None:
        if not self.stopped.is_set():
            self._loop.call_soon_threadsafe(self._messages.put_nowait, message)
