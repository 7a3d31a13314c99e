"""Clocks that stand until a test moves them: a server's, and a page's.

Run as a module, this is the `battleship` command.
"""

import asyncio
import os
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from playwright.sync_api import Page

from tests.drivers.server import ROOT, Server


class StoppedClockServer(Server):
    def __init__(self, folder: Path, **settings: str) -> None:
        self._file = folder / "now"
        super().__init__(folder, CLOCK_FILE=str(self._file), PYTHONPATH=str(ROOT), **settings)
        self.command = [sys.executable, "-m", __name__, *self.command[1:]]
        # A day ahead, since tests save games by the real clock and no time counts before that.
        self._now = int(time.time()) + 24 * 3600
        self.advance(0)

    def advance(self, seconds: int) -> None:
        self._now += seconds
        (draft := self._file.with_suffix(".new")).write_text(str(self._now))
        draft.replace(self._file)


def stop_page_clock(page: Page) -> None:
    """Its timers then wait for `page.clock.run_for`. Call `clock.install` before the page loads."""
    now = page.evaluate("Date.now()") / 1000
    page.clock.set_fixed_time(now)  # or `now` would be in the past by the next line
    page.clock.pause_at(now)


if __name__ == "__main__":
    from battleship_app.cli.main import battleship
    from battleship_app.core import outages
    from battleship_app.core.clock import Clock

    def now(_: Clock) -> datetime:
        return datetime.fromtimestamp(int(Path(os.environ["CLOCK_FILE"]).read_text()), UTC)

    async def sleep(clock: Clock, seconds: float) -> None:
        due = clock.now() + timedelta(seconds=seconds)
        while clock.now() < due:  # noqa: ASYNC110 (another process writes the file)
            await asyncio.sleep(0.05)

    Clock.now, Clock.sleep = now, sleep
    outages.LONGEST_GAP = timedelta.max  # or a jump would be taken for a suspended process
    battleship()
