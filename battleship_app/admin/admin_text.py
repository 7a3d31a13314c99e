"""The host's page: counts, reports, what a search has found, sign-up links and the log."""

from collections.abc import Sequence
from datetime import datetime
from typing import TypedDict

from battleship_app.accounts.profile_queries import ProfileData, no_profile, profile_data
from battleship_app.accounts.reports.reports import Place, lines_of
from battleship_app.admin.admin import Found, ListedReport, Overview
from battleship_app.admin.moderation import ListedAccount
from battleship_app.contests.table.ranking import ContestStage, stage_of
from battleship_app.contests.tables import ContestRow
from battleship_app.core.settings import settings
from battleship_app.web.urls import contest_url

_PLACES = {
    Place.PLAYER: "name or picture",
    Place.GAME: "in a game",
    Place.SEAT: "name in a game",
    Place.MESSAGES: "in private messages",
    Place.CONTEST: "nickname in a contest",
    Place.CONTEST_NAME: "name of a contest",
    Place.INVITE: "name on an invite",
}
_STAGES = {
    ContestStage.NOT_STARTED: "not started",
    ContestStage.OPEN: "open",
    ContestStage.CLOSED: "closed",
}


class AccountEntry(TypedDict):
    profile: ProfileData
    """Blank for a guest."""
    email: str
    marks: str
    is_admin: bool
    is_banned: bool
    is_muted: bool
    has_picture: bool


class QuotedLine(TypedDict):
    name: str
    text: str
    is_reported: bool


class ContestEntry(TypedDict):
    code: str
    name: str
    url: str
    stage: str
    at: float


class ReportEntry(TypedDict):
    id: str
    subject: str
    """The name as it was reported."""
    place: str
    reporter: str
    note: str
    at: float
    lines: list[QuotedLine]
    account: AccountEntry
    contests: list[ContestEntry]
    """The contest whose name is reported, or none."""
    picture: str
    """The address of the picture that it has kept, if any."""
    is_nickname: bool
    is_closed: bool


class LinkEntry(TypedDict):
    id: str
    text: str
    made_by: str
    seconds_left: int


class LogEntry(TypedDict):
    by: str
    what: str
    at: float


def counts(overview: Overview) -> dict[str, int]:
    online, under_way, accounts, week = overview.counts
    return {
        "online": online,
        "under-way": under_way,
        "accounts": accounts,
        "players": week.players,
        "games": week.games,
        "new-accounts": week.new_accounts,
    }


def open_reports(count: int) -> str:
    return {0: "No open reports", 1: "1 open report"}.get(count, f"{count:,} open reports")


def reports(
    overview: Overview, server: str, as_shown: Sequence[ReportEntry]
) -> tuple[list[ReportEntry], list[ReportEntry]]:
    """The main list, and the closed reports that are not in it.

    One that is closed while it is shown keeps its place. If the next one moved up, the second
    click of a double click would close that too.
    """
    still_open = [_report(each, overview.now, server) for each in overview.reports]
    closed = [_report(each, overview.now, server) for each in overview.closed_reports]
    shown_ids = {each["id"] for each in as_shown}
    main = {each["id"]: each for each in as_shown if each["is_closed"]}
    main |= {each["id"]: each for each in closed if each["id"] in shown_ids}
    main |= {each["id"]: each for each in still_open}
    newest_first = sorted(main.values(), key=lambda each: (-each["at"], each["id"]))
    return newest_first, [each for each in closed if each["id"] not in main]


def account_entry(account: ListedAccount | None, server: str) -> AccountEntry:
    if account is None:
        return AccountEntry(
            profile=no_profile(),
            email="",
            marks="",
            is_admin=False,
            is_banned=False,
            is_muted=False,
            has_picture=False,
        )
    # A banned account's picture is not served.
    shown = account.profile._replace(picture=None) if account.is_banned else account.profile
    return AccountEntry(
        profile=profile_data(shown, server),
        email=account.email,
        marks=" · ".join(account.marks),
        is_admin=account.is_admin,
        is_banned=account.is_banned,
        is_muted=bool(account.muted_for),
        has_picture=bool(account.profile.picture),
    )


def contests(found: Found) -> list[ContestEntry]:
    return [_contest(each, found.now) for each in found.contests]


def links(overview: Overview) -> list[LinkEntry]:
    return [
        LinkEntry(
            id=link.id,
            text=f"For {link.uses_left:,} more",
            made_by=link.made_by,
            seconds_left=round((link.expires_at - overview.now).total_seconds()),
        )
        for link in overview.links
    ]


def log(overview: Overview) -> list[LogEntry]:
    return [
        LogEntry(by=row.done_by, what=row.what, at=row.done_at.timestamp()) for row in overview.log
    ]


def _contest(contest: ContestRow, now: datetime) -> ContestEntry:
    return ContestEntry(
        code=contest.id,
        name=contest.name,
        url=contest_url(contest.id),
        stage=_STAGES[stage_of(contest, now)],
        at=contest.created_at.timestamp(),
    )


def _report(listed: ListedReport, now: datetime, server: str) -> ReportEntry:
    report, account, contest = listed
    is_guests_name = not (account or report.message_id or report.contest_id)
    shows_picture = report.picture and settings().pictures_are_on
    return ReportEntry(
        id=report.id,
        subject=report.subject,
        place=_PLACES[Place(report.place)],
        reporter=report.reporter or "a guest",
        note=report.note,
        at=report.sent_at.timestamp(),
        lines=[QuotedLine(**line._asdict()) for line in lines_of(report)],
        account=account_entry(account, server),
        contests=[_contest(contest, now)] if contest else [],
        picture=f"{server}/pictures/reported/{report.picture}.webp" if shows_picture else "",
        is_nickname=report.place == Place.CONTEST or is_guests_name,
        is_closed=report.closed_at is not None,
    )
