"""The baseline: Reflex with no game in it. An event is one durable commit and a 100-cell delta."""

import asyncio
import sqlite3
import threading

import reflex as rx

_lock = threading.Lock()
_database = sqlite3.connect("bare.sqlite3", isolation_level=None, check_same_thread=False)
_database.execute("PRAGMA journal_mode = WAL")
_database.execute("PRAGMA synchronous = FULL")
_database.execute("CREATE TABLE IF NOT EXISTS move (number INTEGER)")


def _commit(number: int) -> None:
    with _lock:
        _database.execute("INSERT INTO move VALUES (?)", (number,))


class Bare(rx.State):
    ready: bool = True
    moves: int = 0
    cells: rx.Field[list[str]] = rx.field(default_factory=list)

    @rx.event
    async def move(self) -> None:
        await asyncio.to_thread(_commit, self.moves)
        self.moves += 1
        self.cells = ["miss" if cell < self.moves % 100 else "unknown" for cell in range(100)]


app = rx.App()
app.add_page(lambda: rx.el.p(Bare.moves), route="/")
