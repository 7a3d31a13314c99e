"""The host's page: counts, reports, what a search has found, sign-up links and the log."""

from typing import TypedDict

from battleship_app.accounts.profile_queries import ProfileData, no_profile, profile_data
from battleship_app.accounts.reports.reports import Place, lines_of
from battleship_app.accounts.reports.tables import ReportRow
from battleship_app.admin.admin import Found, Overview
from battleship_app.admin.moderation import ListedAccount
from battleship_app.contests.table.ranking import ContestStage, stage_of
from battleship_app.web.urls import contest_url

_PLACES = {
    Place.PLAYER: "name or picture",
    Place.GAME: "in a game",
    Place.SEAT: "name in a game",
    Place.MESSAGES: "in private messages",
    Place.CONTEST: "nickname in a contest",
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
    is_nickname: bool


class ContestEntry(TypedDict):
    code: str
    name: str
    url: str
    stage: str
    at: float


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


def reports(overview: Overview, server: str) -> list[ReportEntry]:
    return [_report(report, account, server) for report, account in overview.reports]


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
    return [
        ContestEntry(
            code=each.id,
            name=each.name,
            url=contest_url(each.id),
            stage=_STAGES[stage_of(each, found.now)],
            at=each.created_at.timestamp(),
        )
        for each in found.contests
    ]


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


def _report(report: ReportRow, account: ListedAccount | None, server: str) -> ReportEntry:
    return ReportEntry(
        id=report.id,
        subject=report.subject,
        place=_PLACES[Place(report.place)],
        reporter=report.reporter or "a guest",
        note=report.note,
        at=report.sent_at.timestamp(),
        lines=[QuotedLine(**line._asdict()) for line in lines_of(report)],
        account=account_entry(account, server),
        is_nickname=report.place == Place.CONTEST or not (account or report.message_id),
    )
