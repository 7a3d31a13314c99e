"""Connects the features' services, and runs their background tasks."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from battleship_app.accounts.profiles import Profiles
from battleship_app.accounts.reports.reports import Place, Reports
from battleship_app.accounts.reset_mail import ResetMail
from battleship_app.accounts.sessions import Sessions
from battleship_app.coach.record import result_queries
from battleship_app.coach.record.account_steps import forget_results, reviewed_players
from battleship_app.coach.record.grading import Grading
from battleship_app.coach.record.record import Records
from battleship_app.coach.review_queue import ReviewQueue
from battleship_app.coach.reviews import Reviews
from battleship_app.contests import contest_queries
from battleship_app.contests.account_steps import ContestAccountSteps
from battleship_app.contests.daily import Daily
from battleship_app.contests.hunts import Hunts
from battleship_app.contests.shots import ContestShots
from battleship_app.core.cluster import CliSignal
from battleship_app.core.database.data_folder import remember_address, remember_database
from battleship_app.core.database.url import sqlite_file
from battleship_app.core.housekeeping import Housekeeping
from battleship_app.core.lifetime import end_with_parent, stop_only_once, stop_server
from battleship_app.core.runtime import Runtime, runtime
from battleship_app.core.short_codes import ShortCodes
from battleship_app.errors import CannotStart
from battleship_app.online import own_pace_games
from battleship_app.online.account_steps import OnlineAccountSteps
from battleship_app.online.invites import invite_queries
from battleship_app.online.notices import subscription_queries
from battleship_app.online.notices.notices import Notices
from battleship_app.online.own_pace_games import OwnPaceGames
from battleship_app.online.pending_games import PendingGames
from battleship_app.online.ratings import ratings
from battleship_app.online.spectating import Spectating
from battleship_app.play.match import match_queries
from battleship_app.play.match.auto_moves import AutoMoves
from battleship_app.play.match.clock_recovery import ClockRecovery
from battleship_app.play.match.match_store import MatchStore
from battleship_app.play.match.match_watch import MatchWatch
from battleship_app.play.match.matches import Matches
from battleship_app.social.account_steps import SocialAccountSteps
from battleship_app.social.friends import Friends
from battleship_app.sweeps import SWEEPS

RESTART_SECONDS = 5

log = logging.getLogger(__name__)


class Worker:
    """Creating one fills the lists through which earlier features call later ones."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        settings, service = runtime.settings, runtime.service
        is_sqlite = sqlite_file(settings.database_url) is not None
        self._cli_signal = CliSignal(settings.data_dir, runtime.clock) if is_sqlite else None

        service(MatchStore).at_start += [ratings.with_ratings, own_pace_games.within_limit]
        service(MatchStore).at_end += [ratings.with_new_ratings]
        service(MatchStore).saved_with_end += [result_queries.add, ratings.record]
        service(MatchWatch).without_a_seat += [service(Spectating).watch]
        service(Matches).rematch_checks += [service(PendingGames).check_rematch]
        service(ShortCodes).lookups += [invite_queries.with_short_code, contest_queries.find]
        service(MatchStore).observers += [
            service(AutoMoves).schedule,
            service(PendingGames).note_change,
            service(Hunts).note_end,
            service(Grading).note_end,
        ]
        service(MatchStore).change_observers += [
            service(PendingGames).note_turn,
            service(Notices).note_change,
            service(ContestShots).note_change,
        ]
        service(Friends).after_block += [
            service(OwnPaceGames).abort_between,
            service(PendingGames).close_offers_between,
            service(PendingGames).abort_unseated,
        ]
        service(Sessions).at_log_out += [subscription_queries.end_for_browser]
        service(Housekeeping).recoveries += [service(ClockRecovery).restart_clocks]
        service(Housekeeping).sweeps += SWEEPS
        service(Housekeeping).also_due += [
            service(Hunts).grade_missed,
            service(OwnPaceGames).end_silent,
        ]
        service(Grading).save_steps += [service(Hunts).save_grade]
        service(Reviews).seals += [service(Hunts).is_still_playable]
        service(Records).read_daily = service(Daily).record

        social, online = service(SocialAccountSteps), service(OnlineAccountSteps)
        in_contests = service(ContestAccountSteps)
        service(Profiles).on_change += [social.contact_topics, online.rename_invites]
        service(Profiles).before_delete += [online.leave_play]
        service(Profiles).on_delete += [
            social.contact_topics,
            online.forget,
            forget_results,
            in_contests.forget,
            match_queries.mark_deleted,
        ]
        service(Reports).player_finders += [social.watched_players, reviewed_players]
        service(Reports).subject_finders |= {
            Place.MESSAGES: social.reported_friend,
            Place.GAME: online.reported_opponent,
            Place.INVITE: online.reported_host,
            Place.CONTEST: in_contests.reported_entrant,
            Place.CONTEST_NAME: in_contests.reported_contest,
        }

    async def run_background_tasks(self) -> None:
        """Runs until it is cancelled."""
        runtime = self.runtime
        tasks: list[Callable[[], Awaitable[None]]] = [
            runtime.outages.detect_pauses,
            runtime.cluster.run,
            runtime.service(ResetMail).keep_sending,
            runtime.service(Grading).keep_grading,
            runtime.service(Housekeeping).keep_catching_up,
            runtime.service(Housekeeping).keep_sweeping,
        ]
        if self._cli_signal:
            tasks.append(partial(self._cli_signal.listen, runtime.outages))
        async with asyncio.TaskGroup() as group:
            for task in tasks:
                group.create_task(self._restart_on_error(task))

    async def tell_servers(self) -> None:
        """Tells running servers, here and elsewhere, that a command changed the database."""
        if self._cli_signal:
            self._cli_signal.send()
        await self.runtime.cluster.announce_change()

    async def close(self) -> None:
        """Writes that are under way are finished first."""
        runtime = self.runtime
        runtime.service(Grading).close()
        runtime.service(ReviewQueue).close()
        runtime.process_pool.close()
        await runtime.service(Notices).close()
        await runtime.database.drain()
        runtime.database.close()
        await runtime.cluster.close()

    async def _restart_on_error(self, task: Callable[[], Awaitable[None]]) -> None:
        """An exception in one task must not end it for good, or cancel the others."""
        while True:
            try:
                return await task()
            except Exception:
                log.exception("A background task failed, and will start again")
                await self.runtime.clock.sleep(RESTART_SECONDS)


async def run_worker(site: str) -> None:
    """A server process's background work, from start to stop. `site` is the server's address."""
    worker = Worker(runtime())
    end_with_parent()
    stop_only_once()
    try:
        remember_database(worker.runtime.settings)
        remember_address(worker.runtime.settings, site)
    except CannotStart as error:  # a full disk, which is no reason to stop serving
        log.error("%s", error)
    log.info("A worker has started.")
    try:
        await worker.run_background_tasks()
    finally:
        await worker.close()
        log.info("A worker has stopped.")


async def stop_when_outdated() -> None:
    """Stops this server once a newer release, started beside it in a deploy, has migrated."""
    await runtime().cluster.schema_is_newer.wait()
    log.warning("A newer release of Battleship has upgraded the database, so this server stops.")
    stop_server()
