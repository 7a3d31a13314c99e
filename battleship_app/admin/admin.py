"""What the host's page shows and does. Every method first checks that the caller is an admin."""

from collections.abc import AsyncGenerator
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.accounts import account_queries, removed_names
from battleship_app.accounts.reports import report_queries
from battleship_app.accounts.reports.reports import Place
from battleship_app.accounts.reports.tables import ReportRow, SignUpLinkRow
from battleship_app.accounts.tables import AccountRow
from battleship_app.admin import admin_queries
from battleship_app.admin.admin_queries import Activity
from battleship_app.admin.moderation import ListedAccount, Moderation
from battleship_app.admin.tables import AdminLogRow
from battleship_app.contests import contest_queries
from battleship_app.contests.account_steps import contest_topics, replace_nicknames
from battleship_app.contests.contests import checked_name
from battleship_app.contests.tables import ContestRow
from battleship_app.core import topics
from battleship_app.core.addresses import read_code
from battleship_app.core.caller import Caller
from battleship_app.core.name_keys import searched_as
from battleship_app.core.runtime import Runtime, Service
from battleship_app.core.typed_text import one_line
from battleship_app.errors import Refusal
from battleship_app.online.account_steps import name_topics
from battleship_app.online.invites import invite_queries
from battleship_app.online.invites.invites import GUEST_NAME
from battleship_app.play.match import match_queries
from battleship_app.social.feed import LONGEST_SEARCH

MUTE_HOURS = (1, 24, 168)
MOST_REPORTS = 50
MOST_CLOSED_REPORTS = 50
MOST_FOUND = 20
MOST_LOG_LINES = 100
CONTESTS_SEARCHED = 2000
UNDER_WAY = timedelta(minutes=10)
WEEK = timedelta(days=7)
RECOUNT_AFTER = timedelta(seconds=30)


class NoSuchPage(Refusal):
    def __init__(self) -> None:
        super().__init__("No such page.")


class Counts(NamedTuple):
    online: int
    under_way: int
    accounts: int
    week: Activity


class ListedReport(NamedTuple):
    report: ReportRow
    account: ListedAccount | None
    """The reported player's account, if they have one."""
    contest: ContestRow | None
    """The contest whose name is reported, if it still exists."""


class Overview(NamedTuple):
    now: datetime
    counts: Counts
    open_reports: int
    reports: list[ListedReport]
    closed_reports: list[ListedReport]
    links: list[SignUpLinkRow]
    log: list[AdminLogRow]


class Found(NamedTuple):
    now: datetime
    accounts: list[ListedAccount]
    contests: list[ContestRow]


class Admin(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._moderation = runtime.service(Moderation)

    async def watch(self, tab: Caller) -> AsyncGenerator[Overview, None]:
        """Raises NoSuchPage, also once the caller is no longer an admin."""
        with self._bus.subscribe(topics.ADMIN) as watch:
            while True:
                await self._require_admin(tab)
                online = len(self._presence.people_in_all(topics.ONLINE_PREFIX))
                yield await self._database.read(
                    partial(_overview, now=self._clock.now(), online=online)
                )
                await watch.change_by(self._clock.now() + RECOUNT_AFTER, self._clock)

    async def watch_report_count(self, tab: Caller) -> AsyncGenerator[int, None]:
        with self._bus.subscribe(topics.ADMIN) as watch:
            while True:
                await self._require_admin(tab)
                yield await self._database.read(report_queries.count_open_reports)
                await watch.change()

    async def search(self, tab: Caller, text: str) -> Found:
        """An empty text finds the newest of each."""
        await self._require_admin(tab)
        text = one_line(text, "A search", LONGEST_SEARCH)
        now = self._clock.now()

        def read(connection: Connection) -> Found:
            people = account_queries.search(connection, text, MOST_FOUND)
            newest = contest_queries.newest(connection, CONTESTS_SEARCHED if text else MOST_FOUND)
            named = [each for each in newest if searched_as(text) in searched_as(each.name)]
            coded = contest_queries.find(connection, read_code(text))
            listed = [ListedAccount.of(row, now) for row in people]
            return Found(now, listed, [coded] if coded else named[:MOST_FOUND])

        return await self._database.read(read)

    async def set_banned(self, tab: Caller, account_id: str, banned: bool) -> None:
        by, account = await self._admin_and_account(tab, account_id)
        if banned and account.admin:
            raise Refusal("An admin can be banned only from the command line.")
        if banned:
            await self._moderation.ban(account.email, by)
        else:
            await self._moderation.unban(account.email, by)

    async def mute(self, tab: Caller, account_id: str, hours: int) -> None:
        """0 hours unmutes."""
        by, account = await self._admin_and_account(tab, account_id)
        if hours == 0:
            await self._moderation.unmute(account.email, by)
        elif hours in MUTE_HOURS:
            await self._moderation.mute(account.email, timedelta(hours=hours), by)
        else:
            raise Refusal("A mute lasts an hour, a day or a week.")

    async def rename(self, tab: Caller, account_id: str, new_name: str) -> None:
        by, account = await self._admin_and_account(tab, account_id)
        await self._moderation.rename(account.email, new_name, by)

    async def remove_picture(self, tab: Caller, account_id: str) -> None:
        by, account = await self._admin_and_account(tab, account_id)
        await self._moderation.remove_picture(account.email, by)

    async def rename_contest(self, tab: Caller, code: str, new_name: str) -> None:
        """Also renames its later rounds, which have copied the name."""
        by = await self._require_admin(tab)
        name = checked_name(new_name)
        changed: list[str] = []

        def save(connection: Connection) -> str:
            if not (contest := contest_queries.find(connection, read_code(code))):
                raise Refusal("There is no such contest.")
            changed.clear()
            each_round: ContestRow | None = contest
            while each_round and each_round.name == contest.name:
                contest_queries.rename(connection, each_round, name)
                changed.extend(contest_topics(each_round.id))
                each_round = contest_queries.find(connection, each_round.rerun_id or "")
            return f"renamed the contest {contest.id} from “{contest.name}” to “{name}”"

        await self._moderation.write_logged(by, save)
        self._bus.publish(*changed)

    async def close_report(self, tab: Caller, report_id: str) -> None:
        def save(connection: Connection) -> str:
            report = _open_report(connection, report_id)
            report_queries.set_closed_at(connection, report_id, self._clock.now())
            return f"closed a report about {report.subject}"

        await self._moderation.write_logged(await self._require_admin(tab), save)

    async def reopen_report(self, tab: Caller, report_id: str) -> None:
        def save(connection: Connection) -> str:
            if not (reports := report_queries.closed_reports(connection, 1, id=report_id)):
                raise Refusal("That report is open already, or has been deleted.")
            report_queries.set_closed_at(connection, report_id, None)
            return f"reopened a report about {reports[0].subject}"

        await self._moderation.write_logged(await self._require_admin(tab), save)

    async def remove_nickname(self, tab: Caller, report_id: str) -> None:
        """Replaces the nickname that a report is about, and closes the report."""
        changed: list[str] = []

        def save(connection: Connection) -> str:
            report = _open_report(connection, report_id)
            now = self._clock.now()
            changed[:] = _replace_nickname(connection, report)
            removed_names.add(connection, report.subject_id, report.subject, now, is_username=False)
            report_queries.set_closed_at(connection, report_id, now)
            return f"removed the nickname {report.subject}"

        await self._moderation.write_logged(await self._require_admin(tab), save)
        self._bus.publish(*changed)

    async def make_link(self, tab: Caller, uses: int) -> str:
        return await self._moderation.make_sign_up_link(uses, await self._require_admin(tab))

    async def withdraw_link(self, tab: Caller, link_id: str) -> None:
        await self._moderation.withdraw_sign_up_link(link_id, await self._require_admin(tab))

    async def _require_admin(self, tab: Caller) -> str:
        """Returns the admin's username. Raises NoSuchPage for anyone else."""
        account = await self._database.read(
            lambda db: account_queries.find(db, person_id=tab.account_id)
        )
        if account and account.admin and not account.banned:
            return account.username
        raise NoSuchPage

    async def _admin_and_account(self, tab: Caller, account_id: str) -> tuple[str, AccountRow]:
        by = await self._require_admin(tab)
        if account := await self._database.read(
            lambda db: account_queries.find(db, person_id=account_id)
        ):
            return by, account
        raise Refusal("There is no such account.")


def _overview(connection: Connection, now: datetime, online: int) -> Overview:
    def listed(report: ReportRow) -> ListedReport:
        row = account_queries.find(connection, person_id=report.subject_id)
        contest = contest_queries.find(connection, report.contest_id) if report.contest_id else None
        return ListedReport(report, ListedAccount.of(row, now) if row else None, contest)

    counts = Counts(
        online,
        admin_queries.games_under_way(connection, now - UNDER_WAY),
        account_queries.count(connection),
        admin_queries.activity_since(connection, now - WEEK),
    )
    return Overview(
        now,
        counts,
        report_queries.count_open_reports(connection),
        [listed(each) for each in report_queries.open_reports(connection, MOST_REPORTS)],
        [listed(each) for each in report_queries.closed_reports(connection, MOST_CLOSED_REPORTS)],
        report_queries.open_links(connection, now),
        admin_queries.latest_log(connection, MOST_LOG_LINES),
    )


def _open_report(connection: Connection, report_id: str) -> ReportRow:
    if reports := report_queries.open_reports(connection, 1, id=report_id):
        return reports[0]
    raise Refusal("That report is not open any more.")


def _replace_nickname(connection: Connection, report: ReportRow) -> list[str]:
    """Returns the topics of what has changed."""
    person = report.subject_id
    if report.place == Place.CONTEST:
        return replace_nicknames(connection, person, report.subject)
    if report.place == Place.CONTEST_NAME:
        raise Refusal("That is a contest’s name. Rename the contest instead.")
    if account_queries.find(connection, person_id=person):
        raise Refusal("That is a username. Rename the account instead.")
    return [
        *invite_queries.rename_host(connection, person, GUEST_NAME),
        *match_queries.rename_seats_called(connection, person, report.subject, GUEST_NAME),
        *name_topics(connection, person),
        *replace_nicknames(connection, person, report.subject),
    ]
