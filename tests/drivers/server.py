"""A real server in a process of its own, on loopback."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any, Self

import psutil

BIN = Path(sys.executable).parent
ROOT = Path(__file__).resolve().parents[2]

UNLIMITED = {"BATTLESHIP_EVENTS_PER_SECOND": "100000", "BATTLESHIP_SOCKETS_PER_MINUTE": "1000000"}
"""Scripts click far faster than people do, and all from one address."""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition: Callable[[], object], what: str, seconds: float = 20) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(0.02)


def answers(port: int, path: str = "/ping") -> bool:
    try:
        with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
            connection.request("GET", path)
            return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False


@contextmanager
def frozen(pid: int) -> Iterator[None]:
    """SIGSTOP for the process and all below it. Their sockets stay open, and answer nothing."""
    stopped = [psutil.Process(pid)]
    try:
        for process in stopped:  # a parent first, so that it starts no more
            with suppress(psutil.NoSuchProcess):
                process.suspend()
                stopped += process.children()
        yield
    finally:
        for process in stopped:
            with suppress(psutil.NoSuchProcess):
                process.resume()


def clean_environment(**settings: str) -> dict[str, str]:
    """The caller's environment without its own game or Reflex settings."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.lstrip("_").startswith(("BATTLESHIP_", "REFLEX_", "PYTEST_"))
    }
    return inherited | settings


class Server:
    def __init__(self, folder: Path, **settings: str) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [BIN / "battleship", "serve", "--host=127.0.0.1", f"--port={self.port}"]
        self.cwd = folder
        self.log = folder / "server.log"
        self.database = folder / "data" / "battleship.sqlite3"
        self.database_url = settings.get("BATTLESHIP_DATABASE_URL", f"sqlite:///{self.database}")
        self.environment = clean_environment(
            **{"BATTLESHIP_DATA_DIR": str(folder / "data")} | settings
        )

    def start(self) -> Self:
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.cwd,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        wait_until(lambda: self.process.poll() is not None or answers(self.port), "the server", 240)
        if self.process.poll() is not None:
            raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")
        return self

    def workers(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children()

    def signal(self, number: int) -> None:
        """To every process of the server at once, as a terminal does."""
        os.killpg(self.process.pid, number)

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self.signal(signal.SIGKILL)
        self.process.wait()
        wait_until(lambda: not answers(self.port), "the port to close")

    def sql(self, statement: str, *values: object) -> list[Any]:
        with closing(sqlite3.connect(self.database, timeout=10)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    def dump(self, match_id: str) -> list[Any]:
        """Everything that is saved about one match, and how many there are."""
        tables = {"match": "id", "seat": "match_id", "move": "match_id"}
        rows = [
            self.sql(f"SELECT * FROM {t} WHERE {key} = ?", match_id) for t, key in tables.items()
        ]
        return [*rows, self.sql("SELECT count(*) FROM match")]

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()
