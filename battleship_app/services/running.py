"""The services of one running server, put together."""

import asyncio
from contextlib import suppress
from datetime import timedelta
from functools import cache
from random import Random, SystemRandom

from sqlalchemy import Connection

from battleship_app.games.protocol import Refusal
from battleship_app.services.accounts import Accounts
from battleship_app.services.bus import Bus
from battleship_app.services.calls import Calls
from battleship_app.services.clock import Clock
from battleship_app.services.company import Company
from battleship_app.services.invites import Invites
from battleship_app.services.ledger import Ledger
from battleship_app.services.matches import Matches
from battleship_app.services.presence import Presence
from battleship_app.services.profiles import Profiles
from battleship_app.services.queue import Queue
from battleship_app.services.rate_limit import Limits
from battleship_app.services.referee import Referee
from battleship_app.services.reset_mail import ResetMail
from battleship_app.services.screens import Screens
from battleship_app.services.sessions import Sessions
from battleship_app.services.tabs import Tab
from battleship_app.services.thinker import Thinker
from battleship_app.services.uptime import Uptime
from battleship_app.settings import Settings, settings
from battleship_app.storage import accounts, invites, matches, people, playing
from battleship_app.storage.database import Database, StorageFault

SWEEP_EVERY = timedelta(minutes=10)
SWEEP_AFTER = timedelta(days=30)


class Services:
    def __init__(
        self, settings: Settings, database: Database, clock: Clock, rng: Random, thinker: Thinker
    ) -> None:
        self._database = database
        self.clock = clock
        self.limits = limits = Limits(settings, clock)
        self.uptime = Uptime(clock)
        bus, presence = Bus(), Presence(clock)
        self._ledger = ledger = Ledger(database, bus, presence, self.uptime, clock)
        self._referee = Referee(ledger, thinker, clock, rng, settings.computer_pause_ms / 1000)
        self.calls = calls = Calls(database, ledger, bus, clock)
        self.matches = Matches(database, ledger, calls, limits, rng)
        self.screens = Screens(database, ledger, bus, presence, self._referee, clock)
        self.queue = Queue(database, ledger, bus, calls, limits, clock, rng)
        self.invites = Invites(database, ledger, bus, calls, limits, clock, rng)
        self.company = Company(database, ledger, bus, limits, clock)
        self.sessions = Sessions(database, clock)
        self.accounts = Accounts(database, self.sessions, limits, clock)
        self.profiles = Profiles(
            database, self.sessions, self.accounts, self.queue, ledger, bus, calls
        )
        self.reset_mail = ResetMail(settings, database, limits, clock)

    async def keep_house(self) -> None:
        await asyncio.gather(
            self.uptime.keep_beating(), self.reset_mail.keep_sending(), self._keep_sweeping()
        )

    async def sweep(self) -> None:
        """Start the clocks that a restart stopped, and clear away what nobody will miss."""
        for match_id, person_id in (await self._database.read(playing.all_matches)).items():
            with suppress(Refusal):
                self._referee.attend(await self._ledger.latest(Tab(person_id, "sweeper"), match_id))
        self.limits.forget_idle()
        now = self.clock.now()

        def sweep_tables(connection: Connection) -> None:
            accounts.sweep(connection, now)
            invites.sweep(connection, now)
            matches.sweep(connection, now - SWEEP_AFTER)
            people.sweep(connection, now - SWEEP_AFTER)

        await self._database.write(sweep_tables)

    async def _keep_sweeping(self) -> None:
        while True:
            with suppress(StorageFault):
                await self.sweep()
            await self.clock.sleep(SWEEP_EVERY.total_seconds())


@cache
def services() -> Services:
    """Made on first use, because workers fork after import."""
    database = Database(settings().database_url)
    return Services(settings(), database, Clock(), SystemRandom(), Thinker())
