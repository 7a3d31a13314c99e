"""Lets a command tell a running server on SQLite that it has changed the database."""

from pathlib import Path

from battleship_app.services.runtime.clock import Clock
from battleship_app.services.runtime.outages import TICK_SECONDS, Outages


class CliSignal:
    """The signal is a file's modification time, so that listening costs no query."""

    def __init__(self, data_dir: Path, clock: Clock) -> None:
        self._file = data_dir / "cli-signal"
        self._clock = clock

    def send(self) -> None:
        self._file.unlink(missing_ok=True)  # it may be another user's, such as root's
        self._file.touch()

    async def listen(self, outages: Outages) -> None:
        """After each signal, every watcher reads again."""
        seen = self._modified_at()
        while True:
            await self._clock.sleep(TICK_SECONDS)
            if (row := self._modified_at()) != seen:
                seen = row
                outages.report_change()

    def _modified_at(self) -> int:
        try:
            return self._file.stat().st_mtime_ns
        except OSError:
            return 0
