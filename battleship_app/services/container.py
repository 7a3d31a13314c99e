"""The services of one running server, put together."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import cache, partial
from random import Random, SystemRandom

from battleship_app.services.accounts.accounts import Accounts
from battleship_app.services.accounts.avatars import Pictures
from battleship_app.services.accounts.moderation import Moderation
from battleship_app.services.accounts.profiles import Profiles
from battleship_app.services.accounts.reset_mail import ResetMail
from battleship_app.services.accounts.sessions import Sessions
from battleship_app.services.online.challenges import Challenges
from battleship_app.services.online.game_chat import Company
from battleship_app.services.online.invites import Invites
from battleship_app.services.online.pending_games import Calls
from battleship_app.services.online.queue import Queue
from battleship_app.services.online.spectating import Gallery
from battleship_app.services.online.standings import Standings
from battleship_app.services.play.auto_moves import Referee
from battleship_app.services.play.hints import Adviser
from battleship_app.services.play.match_store import Ledger
from battleship_app.services.play.match_watch import Screens
from battleship_app.services.play.matches import Matches
from battleship_app.services.review.review_queue import Analyses
from battleship_app.services.review.reviews import Reviews
from battleship_app.services.runtime.bus import Bus
from battleship_app.services.runtime.cli_signal import Doorbell
from battleship_app.services.runtime.clock import Clock
from battleship_app.services.runtime.cluster import Crew
from battleship_app.services.runtime.health import Health
from battleship_app.services.runtime.housekeeping import Housekeeping
from battleship_app.services.runtime.outages import Uptime
from battleship_app.services.runtime.presence import Presence
from battleship_app.services.runtime.process_pool import Thinker
from battleship_app.services.runtime.rate_limit import Limits
from battleship_app.services.runtime.redis import Relay
from battleship_app.services.social.direct_messages import Letters
from battleship_app.services.social.friends import Friends
from battleship_app.services.social.social_feed import Panels
from battleship_app.services.social.social_requests import Requests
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
