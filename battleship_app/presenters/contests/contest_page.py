"""A contest's page: its heading, its table, and what this viewer can do there."""

import json
from functools import lru_cache
from typing import TypedDict

from battleship_app.games.hunts import HUNT_KIND
from battleship_app.presenters.contests.hunt_presenter import HUNT_PRESENTER
from battleship_app.presenters.contests.new_contest import LENGTHS
from battleship_app.presenters.game_terms import terms
from battleship_app.presenters.qr_codes import qr_code
from battleship_app.presenters.urls import contest_url, join_address, race_url
from battleship_app.services.contests.contest_tables import ContestView
from battleship_app.services.contests.races import fleets_on_show
from battleship_app.services.contests.ranking import ContestStage, Standing, Table

PODIUM_PLACES, MOST_ON_PODIUM = 3, 5


class Row(TypedDict):
    id: str
    name: str
    place: int
    """0 for none."""
    total: int
    """All their shots, those of an unfinished fleet too."""
    shots: str
    skill: str
    fleets: str
    progress: int
    """The percentage of all the fleets' cells that they have hit."""


class About(TypedDict, total=False):
    code: str
    name: str
    terms: str
    stage: str
    link: str
    join_address: str
    qr_code: str
    is_maker: bool
    own_id: str
    can_join: bool
    play: str
    """The label of the button that leads to the viewer's next fleet, if they have one."""
    note: str
    race_url: str
    rerun_url: str


def about(view: ContestView, site: str) -> About:
    contest = view.table.contest
    fleets = "one fleet" if contest.fleets == 1 else f"{contest.fleets} fleets"
    lasts = f"open for {LENGTHS[contest.hours].lower()}"
    link = site + contest_url(contest.id)
    return About(
        code=contest.id,
        name=contest.name,
        terms=terms(HUNT_KIND, json.loads(contest.options), fleets, lasts),
        stage=view.stage.value,
        link=link,
        join_address=join_address(site),
        qr_code=qr_code(link),
        is_maker=view.is_maker,
        own_id=view.own.entrant.id if view.own else "",
        can_join=not (view.own or view.was_removed or view.stage is ContestStage.CLOSED),
        play=play_label(view),
        note=_note(view),
        race_url=race_url(contest.id) if fleets_on_show(view) else "",
        rerun_url=contest_url(contest.rerun_id) if contest.rerun_id else "",
    )


def play_label(view: ContestView) -> str:
    own, fleets = view.own, view.table.contest.fleets
    if not own or view.stage is not ContestStage.OPEN or len(own.finished) == fleets:
        return ""
    if own.under_way:
        return "Resume"
    return "Play" if fleets == 1 else f"Play fleet {len(own.finished) + 1} of {fleets}"


def seconds_left(view: ContestView) -> int:
    return round((view.closes_at - view.now).total_seconds()) if view.closes_at else 0


@lru_cache(maxsize=8)  # all the pages that shared a read of the table share this too
def rows(table: Table) -> list[Row]:
    cells = HUNT_PRESENTER.cells_to_hit(json.loads(table.contest.options))
    return [_row(each, table.contest.fleets, cells) for each in table.standings]


def podium(view: ContestView) -> list[Row]:
    best = rows(view.table)[:MOST_ON_PODIUM] if view.stage is ContestStage.CLOSED else []
    return [row for row in best if 0 < row["place"] <= PODIUM_PLACES]


def entrants(view: ContestView) -> list[list[str]]:
    """By name, so that the list stands still while the table moves."""
    everyone = [each.entrant for each in view.table.standings] if view.is_maker else []
    return [
        [each.id, each.nickname] for each in sorted(everyone, key=lambda e: e.nickname.casefold())
    ]


def _row(standing: Standing, fleets: int, cells: int) -> Row:
    done, hunt = len(standing.finished), standing.under_way
    so_far, hits = (hunt.shots, hunt.hits or 0) if hunt else (0, 0)
    counts = filter(None, (standing.shots, so_far))
    return Row(
        id=standing.entrant.id,
        name=standing.entrant.nickname,
        place=standing.place or 0,
        total=standing.shots + so_far,
        shots=" + ".join(map(str, counts)) or "0",
        skill="" if standing.skill is None else f"{standing.skill}%",
        fleets=f"{done} of {fleets}" if fleets > 1 else "",
        progress=100 * (done * cells + hits) // (fleets * cells),
    )


def _note(view: ContestView) -> str:
    if view.was_removed:
        return "The contest’s maker has removed you from it."
    if view.own and view.stage is ContestStage.WAITING:
        if view.is_maker:
            return "You are in."
        return "You are in. Stay on this page: your hunt opens as soon as the contest starts."
    return ""
