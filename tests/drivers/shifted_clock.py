"""A server whose clock a test can set. Run as a module, this is the `battleship` command."""

import os
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.drivers.server import ROOT, Server


class ShiftedServer(Server):
    def __init__(self, folder: Path, now: datetime) -> None:
        self._shift = folder / "shift"
        super().__init__(folder, CLOCK_SHIFT=str(self._shift), PYTHONPATH=str(ROOT))
        self.command = [sys.executable, "-m", __name__, *self.command[1:]]
        self.set_time(now)

    def set_time(self, now: datetime) -> None:
        (draft := self._shift.with_suffix(".new")).write_text(
            str((now - datetime.now(UTC)).total_seconds())
        )
        draft.replace(self._shift)


if __name__ == "__main__":
    from battleship_app.cli.main import battleship
    from battleship_app.core.clock import Clock

    shift = Path(os.environ["CLOCK_SHIFT"])
    Clock.now = lambda _: datetime.now(UTC) + timedelta(seconds=float(shift.read_text()))
    battleship()
