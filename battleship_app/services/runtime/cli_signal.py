"""How a command tells a running server that it has changed the database, with or without Redis."""

from pathlib import Path

from battleship_app.services.runtime.clock import Clock
from battleship_app.services.runtime.outages import BEAT_SECONDS, Uptime


class Doorbell:
    """A file in the data folder, so that listening costs no query."""

    def __init__(self, data_dir: Path, clock: Clock) -> None:
        self._file = data_dir / "doorbell"
        self._clock = clock

    def ring(self) -> None:
        self._file.touch()

    async def keep_listening(self, uptime: Uptime) -> None:
        """A ring counts as an outage, after which everyone looks again."""
        heard = self._last_rung()
        while True:
            await self._clock.sleep(BEAT_SECONDS)
            if (rung := self._last_rung()) != heard:
                heard = rung
                uptime.interrupt()

    def _last_rung(self) -> int:
        try:
            return self._file.stat().st_mtime_ns
        except OSError:
            return 0
