"""The services of one running server, put together."""

from contextlib import suppress
from datetime import timedelta
from functools import cache
from random import Random, SystemRandom

from sqlalchemy import Connection

from battleship_app.services.bus import Bus
from battleship_app.services.clock import Clock
from battleship_app.services.ledger import Ledger
from battleship_app.services.matches import Matches
from battleship_app.services.presence import Presence
from battleship_app.services.rate_limit import RateLimit
from battleship_app.services.referee import Referee
from battleship_app.services.screens import Screens
from battleship_app.services.thinker import Thinker
from battleship_app.settings import Settings, settings
from battleship_app.storage import matches, people
from battleship_app.storage.database import Database, StorageFault

EVENT_BURST_SECONDS = 10
SWEEP_EVERY = timedelta(minutes=10)
SWEEP_AFTER = timedelta(days=30)


class Services:
    def __init__(
        self, settings: Settings, database: Database, clock: Clock, rng: Random, thinker: Thinker
    ) -> None:
        self._database = database
        self.clock = clock
        self._new_games = RateLimit(
            "new games", settings.new_games_per_minute, timedelta(minutes=1), clock
        )
        self.events = RateLimit(
            "clicks",
            settings.events_per_second * EVENT_BURST_SECONDS,
            timedelta(seconds=EVENT_BURST_SECONDS),
            clock,
        )
        bus, presence = Bus(), Presence(clock)
        ledger = Ledger(database, bus, presence, clock)
        referee = Referee(ledger, presence, thinker, clock, rng, settings.computer_pause_ms / 1000)
        self.matches = Matches(database, ledger, self._new_games, rng)
        self.screens = Screens(database, ledger, bus, presence, referee, clock)

    async def sweep(self) -> None:
        """Clear away what nobody will miss. Any worker may do this at any time."""
        self._new_games.forget_idle()
        self.events.forget_idle()
        before = self.clock.now() - SWEEP_AFTER

        def sweep_tables(connection: Connection) -> None:
            matches.sweep(connection, before)
            people.sweep(connection, before)

        await self._database.write(sweep_tables)

    async def keep_sweeping(self) -> None:
        while True:
            with suppress(StorageFault):
                await self.sweep()
            await self.clock.sleep(SWEEP_EVERY.total_seconds())


@cache
def services() -> Services:
    """Made on first use, because workers fork after import."""
    return Services(
        settings(), Database(settings().database_url), Clock(), SystemRandom(), Thinker()
    )
