"""Constructs the services of one worker, and runs their background tasks."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import cache, partial
from random import Random, SystemRandom

from battleship_app.services.accounts.accounts import Accounts
from battleship_app.services.accounts.admin import Admin
from battleship_app.services.accounts.admin_log import AdminLog
from battleship_app.services.accounts.avatars import Avatars
from battleship_app.services.accounts.moderation import Moderation
from battleship_app.services.accounts.profiles import Profiles
from battleship_app.services.accounts.reports import Reports
from battleship_app.services.accounts.reset_mail import ResetMail
from battleship_app.services.accounts.sessions import Sessions
from battleship_app.services.accounts.sign_up_links import SignUpLinks
from battleship_app.services.accounts.transfers import Transfers
from battleship_app.services.contests.contest_codes import ContestCodes
from battleship_app.services.contests.contest_tables import ContestTables
from battleship_app.services.contests.contests import Contests
from battleship_app.services.contests.daily import Daily
from battleship_app.services.contests.entrants import Entrants
from battleship_app.services.contests.hunt_grading import HuntGrading
from battleship_app.services.contests.hunts import Hunts
from battleship_app.services.contests.own_contests import OwnContests
from battleship_app.services.contests.races import Races
from battleship_app.services.online.challenges import Challenges
from battleship_app.services.online.game_chat import GameChat
from battleship_app.services.online.invites import Invites
from battleship_app.services.online.pending_games import PendingGames
from battleship_app.services.online.queue import Queue
from battleship_app.services.online.queued_players import QueuedPlayers
from battleship_app.services.online.seating import Seating
from battleship_app.services.online.spectating import Spectating
from battleship_app.services.online.standings import Standings
from battleship_app.services.play.auto_moves import AutoMoves
from battleship_app.services.play.hints import LiveHints
from battleship_app.services.play.match_store import MatchStore
from battleship_app.services.play.match_watch import MatchWatch
from battleship_app.services.play.matches import Matches
from battleship_app.services.play.set_ups import SetUps
from battleship_app.services.public_names import PublicNames
from battleship_app.services.record.grading import RecordGrading
from battleship_app.services.record.record import Records
from battleship_app.services.review.review_queue import ReviewQueue
from battleship_app.services.review.reviews import Reviews
from battleship_app.services.runtime.actions import Actions
from battleship_app.services.runtime.attempts import Attempts
from battleship_app.services.runtime.bus import Bus
from battleship_app.services.runtime.cli_signal import CliSignal
from battleship_app.services.runtime.clock import Clock
from battleship_app.services.runtime.cluster import Cluster
from battleship_app.services.runtime.health import Health
from battleship_app.services.runtime.housekeeping import Housekeeping
from battleship_app.services.runtime.outages import Outages
from battleship_app.services.runtime.presence import Presence
from battleship_app.services.runtime.process_pool import ProcessPool
from battleship_app.services.runtime.rate_limit import Limits
from battleship_app.services.social.direct_messages import DirectMessages
from battleship_app.services.social.friends import Friends
from battleship_app.services.social.social_feed import SocialFeed
from battleship_app.services.social.social_requests import SocialRequests
from battleship_app.settings import Settings, settings, sqlite_file
from battleship_app.storage.channel import Channel
from battleship_app.storage.database import Database

RESTART_SECONDS = 5

log = logging.getLogger(__name__)


class Services:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        clock: Clock,
        rng: Random,
        process_pool: ProcessPool,
    ) -> None:
        self._database = database
        self._process_pool = process_pool
        self.clock = clock
        self.limits = limits = Limits(settings, clock)
        attempts = Attempts(settings, database, clock)
        self.actions = Actions(database)
        self.outages = outages = Outages(clock, database)
        bus = Bus()
        presence = Presence(bus, clock)
        is_sqlite = sqlite_file(settings.database_url) is not None
        channel = None if is_sqlite else Channel(settings.database_url)
        self._cli_signal = CliSignal(settings.data_dir, clock) if is_sqlite else None
        self.cluster = cluster = Cluster(channel, bus, presence, outages, clock)
        self.health = Health(database, cluster, clock)
        match_store = MatchStore(database, bus, cluster, presence, outages, clock)
        self.set_ups = set_ups = SetUps(process_pool, rng)
        pause = settings.computer_pause_ms / 1000
        auto_moves = AutoMoves(
            match_store, cluster, process_pool, set_ups, clock, rng, pause, presence
        )
        self.housekeeping = Housekeeping(
            database, match_store, bus, presence, auto_moves, cluster, clock
        )
        self.pending_games = pending_games = PendingGames(
            database, match_store, bus, clock, presence
        )
        self.seating = Seating(database, match_store, bus, presence, pending_games, clock)
        self.public_names = names = PublicNames(database, rng, settings)
        self.transfers = Transfers(database, bus, clock)
        self.queued_players = QueuedPlayers(database, bus, presence, clock, names)
        self.matches = Matches(database, match_store, pending_games, limits, set_ups)
        spectating = Spectating(database, match_store, bus)
        self.match_watch = MatchWatch(
            database, match_store, bus, presence, auto_moves, spectating, clock
        )
        self.queue = Queue(
            database, match_store, bus, presence, pending_games, limits, clock, set_ups
        )
        self.invites = Invites(
            database,
            match_store,
            bus,
            pending_games,
            limits,
            attempts,
            clock,
            rng,
            set_ups,
            presence,
            names,
        )
        self.game_chat = GameChat(
            database, match_store, bus, presence, limits, clock, settings.chat_is_on
        )
        self.sessions = Sessions(database, bus, clock)
        self.accounts = Accounts(
            database, self.sessions, limits, attempts, clock, settings.registration_is_open
        )
        self.profiles = Profiles(
            database,
            self.sessions,
            self.accounts,
            self.queue,
            match_store,
            bus,
            pending_games,
            names,
        )
        self.reset_mail = ResetMail(settings, database, bus, attempts, clock)
        self.social_requests = social_requests = SocialRequests(database, bus, clock)
        self.friends = Friends(social_requests, limits, clock, pending_games)
        self.challenges = Challenges(
            database, match_store, bus, presence, pending_games, social_requests, limits, set_ups
        )
        self.direct_messages = DirectMessages(social_requests, limits, clock, settings.chat_is_on)
        self.social_feed = SocialFeed(database, bus, presence, limits, clock, settings.chat_is_on)
        self.standings = Standings(database, names)
        self.avatars = Avatars(database, bus, limits, settings.pictures_are_on)
        self.moderation = Moderation(database, self.profiles, self.avatars, clock, bus)
        self.reports = Reports(database, match_store, bus, limits, clock, names)
        self.sign_up_links = SignUpLinks(AdminLog(database, bus, clock), clock)
        self.admin = Admin(database, bus, presence, self.moderation, self.sign_up_links, clock)
        self._review_queue = ReviewQueue(database, bus, process_pool, clock)
        self.reviews = Reviews(database, match_store, bus, self._review_queue, limits, names, clock)
        codes = ContestCodes(database, attempts)
        self.contest_tables = tables = ContestTables(database, match_store, codes, bus, clock)
        self.own_contests = OwnContests(database, bus, clock)
        self._hunt_grading = grading = HuntGrading(
            database, match_store, self.reviews, tables, process_pool, bus, clock
        )
        self.housekeeping.also_due.append(grading.catch_up)
        self.hunts = hunts = Hunts(database, match_store, grading, bus, limits, clock)
        self.daily = Daily(database, hunts, grading, bus, clock, set_ups)
        self.contests = Contests(database, tables, bus, limits, clock, rng, set_ups, names)
        self.entrants = Entrants(database, codes, tables, hunts, bus, limits, clock, names)
        self.races = Races(tables, match_store)
        self.record_grading = RecordGrading(
            database, match_store, self.reviews, process_pool, bus, clock
        )
        self.records = Records(database, self.record_grading, self.daily, bus)
        self.hints = LiveHints(match_store, bus, process_pool)

    async def run_background_tasks(self) -> None:
        """Runs until it is cancelled."""
        tasks: list[Callable[[], Awaitable[None]]] = [
            self.outages.detect_pauses,
            self.cluster.run,
            self.reset_mail.keep_sending,
            self.record_grading.keep_grading,
            partial(self.housekeeping.keep_catching_up, self.outages),
            partial(self.housekeeping.keep_sweeping, self.limits),
        ]
        if self._cli_signal:
            tasks.append(partial(self._cli_signal.listen, self.outages))
        async with asyncio.TaskGroup() as group:
            for task in tasks:
                group.create_task(self._restart_on_error(task))

    async def tell_servers(self) -> None:
        """Tells running servers, here and elsewhere, that a command changed the database."""
        if self._cli_signal:
            self._cli_signal.send()
        await self.cluster.announce_change()

    async def close(self) -> None:
        """Writes that are under way are finished first."""
        self._hunt_grading.close()
        self._review_queue.close()
        self._process_pool.close()
        await self._database.drain()
        self._database.close()
        await self.cluster.close()

    async def _restart_on_error(self, task: Callable[[], Awaitable[None]]) -> None:
        """An exception in one task must not end it for good, or cancel the others."""
        while True:
            try:
                return await task()
            except Exception:
                log.exception("A background task failed, and will start again")
                await self.clock.sleep(RESTART_SECONDS)


@cache
def services() -> Services:
    """Created on first use, because workers fork after import."""
    database = Database(settings().database_url)
    return Services(settings(), database, Clock(), SystemRandom(), ProcessPool())
