"""The services of one running server, put together."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import cache, partial
from random import Random, SystemRandom

from battleship_app.services.accounts import Accounts
from battleship_app.services.analyses import Analyses
from battleship_app.services.bus import Bus
from battleship_app.services.calls import Calls
from battleship_app.services.challenges import Challenges
from battleship_app.services.clock import Clock
from battleship_app.services.company import Company
from battleship_app.services.crew import Crew
from battleship_app.services.doorbell import Doorbell
from battleship_app.services.friends import Friends
from battleship_app.services.gallery import Gallery
from battleship_app.services.health import Health
from battleship_app.services.hints import Adviser
from battleship_app.services.housekeeping import Housekeeping
from battleship_app.services.invites import Invites
from battleship_app.services.ledger import Ledger
from battleship_app.services.letters import Letters
from battleship_app.services.matches import Matches
from battleship_app.services.moderation import Moderation
from battleship_app.services.panels import Panels
from battleship_app.services.pictures import Pictures
from battleship_app.services.presence import Presence
from battleship_app.services.profiles import Profiles
from battleship_app.services.queue import Queue
from battleship_app.services.rate_limit import Limits
from battleship_app.services.referee import Referee
from battleship_app.services.relay import Relay
from battleship_app.services.requests import Requests
from battleship_app.services.reset_mail import ResetMail
from battleship_app.services.reviews import Reviews
from battleship_app.services.screens import Screens
from battleship_app.services.sessions import Sessions
from battleship_app.services.standings import Standings
from battleship_app.services.thinker import Thinker
from battleship_app.services.uptime import Uptime
from battleship_app.settings import Settings, settings
from battleship_app.storage.database import Database

RESTART_SECONDS = 5

log = logging.getLogger(__name__)


class Services:
    def __init__(
        self, settings: Settings, database: Database, clock: Clock, rng: Random, thinker: Thinker
    ) -> None:
        self._database = database
        self._thinker = thinker
        self.clock = clock
        self._relay = relay = Relay(settings.redis_url, clock) if settings.redis_url else None
        self.limits = limits = Limits(settings, clock, relay)
        self.health = Health(database, relay, clock)
        self.uptime = uptime = Uptime(clock)
        database.outage_observers.append(uptime.interrupt)
        bus = Bus()
        presence = Presence(bus, clock)
        self.crew = crew = Crew(relay, bus, presence, uptime, clock)
        ledger = Ledger(database, bus, presence, uptime, clock)
        referee = Referee(ledger, crew, thinker, clock, rng, settings.computer_pause_ms / 1000)
        self.housekeeping = Housekeeping(database, ledger, bus, presence, referee, crew, clock)
        self.calls = calls = Calls(database, ledger, bus, clock)
        self.matches = Matches(database, ledger, calls, limits, rng)
        gallery = Gallery(database, ledger, bus)
        self.screens = Screens(database, ledger, bus, presence, referee, gallery, clock)
        self.queue = Queue(database, ledger, bus, presence, calls, limits, clock, rng)
        self.invites = Invites(database, ledger, bus, calls, limits, clock, rng)
        self.company = Company(database, ledger, bus, presence, limits, clock)
        self.sessions = Sessions(database, bus, clock)
        self.accounts = Accounts(database, self.sessions, limits, clock)
        self.profiles = Profiles(
            database, self.sessions, self.accounts, self.queue, ledger, bus, calls
        )
        self.reset_mail = ResetMail(settings, database, bus, limits, clock)
        self.requests = requests = Requests(database, bus, clock)
        self.friends = Friends(requests, limits, clock)
        self.challenges = Challenges(database, ledger, bus, presence, calls, requests, limits, rng)
        self.letters = Letters(requests, limits, clock)
        self.panels = Panels(database, bus, presence, limits, clock)
        self.standings = Standings(database)
        self.pictures = Pictures(database, bus, limits)
        self.moderation = Moderation(database, self.profiles, self.pictures, clock)
        self._analyses = Analyses(database, bus, thinker, clock)
        self.reviews = Reviews(database, ledger, bus, self._analyses, limits)
        self.adviser = Adviser(ledger, bus, thinker)
        self._doorbell = Doorbell(settings.data_dir, clock)

    async def keep_house(self) -> None:
        """Until it is cancelled."""
        duties = (
            self.uptime.keep_beating,
            self.crew.keep_in_touch,
            self.reset_mail.keep_sending,
            partial(self._doorbell.keep_listening, self.uptime),
            partial(self.housekeeping.keep_catching_up, self.uptime),
            partial(self.housekeeping.keep_sweeping, self.limits),
        )
        async with asyncio.TaskGroup() as group:
            for duty in duties:
                group.create_task(self._keep_up(duty))

    async def tell_servers(self) -> None:
        """For a command that has changed the database: those on this machine, and on others."""
        self._doorbell.ring()
        await self.crew.take_leave()

    async def close(self) -> None:
        """Writes that are under way are finished first."""
        self._analyses.close()
        self._thinker.close()
        await self._database.drain()
        if self._relay:
            await self._relay.close()

    async def _keep_up(self, duty: Callable[[], Awaitable[None]]) -> None:
        """A fault in one duty must not end it for good, or the others with it."""
        while True:
            try:
                return await duty()
            except Exception:
                log.exception("A background duty failed, and will start again")
                await self.clock.sleep(RESTART_SECONDS)


@cache
def services() -> Services:
    """Made on first use, because workers fork after import."""
    database = Database(settings().database_url)
    return Services(settings(), database, Clock(), SystemRandom(), Thinker())
