"""The lobby's entries for the contests that the viewer has made or joined."""

from typing import TypedDict

from battleship_app.presenters.urls import contest_url
from battleship_app.services.contests.own_contests import OwnContest
from battleship_app.services.contests.ranking import ContestStage


class ContestEntry(TypedDict):
    code: str
    name: str
    url: str
    line: str
    news: str
    names: list[str]
    seconds_left: int
    play: str


def contest_entry(contest: OwnContest) -> ContestEntry:
    closes_at = contest.closes_at
    return ContestEntry(
        code=contest.code,
        name=contest.name,
        url=contest_url(contest.code),
        line=_own_progress(contest),
        news=_news(contest),
        names=[contest.latest_to_finish],
        seconds_left=round((closes_at - contest.now).total_seconds()) if closes_at else 0,
        play=_play_label(contest),
    )


def _own_progress(contest: OwnContest) -> str:
    entry = contest.entry
    if contest.stage is not ContestStage.OPEN:
        return "Not started yet" if contest.stage is ContestStage.NOT_STARTED else "Closed"
    if not entry:
        return "Your contest"
    if entry.fleets_finished == contest.fleets:
        return f"You took {entry.shots} shots"
    return f"Fleet {entry.fleets_finished + 1} of {contest.fleets}"


def _news(contest: OwnContest) -> str:
    name, others = contest.latest_to_finish, contest.others_finished
    if others > 1:
        return f"{name} and {others - 1} more have finished"
    return f"{name} has finished" if others else ""


def _play_label(contest: OwnContest) -> str:
    entry = contest.entry
    if contest.stage is not ContestStage.OPEN or not entry:
        return ""
    if entry.fleets_begun > entry.fleets_finished:
        return "Resume"
    return "Play" if entry.fleets_finished < contest.fleets else ""
