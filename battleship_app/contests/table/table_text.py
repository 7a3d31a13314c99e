"""A contest's page: its heading, its podium, and what this viewer can do there."""

import json
from functools import lru_cache
from typing import TypedDict

from battleship_app.contests.choices import LENGTHS
from battleship_app.contests.table.contest_tables import ContestView
from battleship_app.contests.table.races import fleets_on_show
from battleship_app.contests.table.ranking import ContestStage, Table
from battleship_app.games.hunts import HUNT_KIND
from battleship_app.play.wording.game_terms import terms
from battleship_app.web.urls import contest_url, join_address, qr_code, race_url

PODIUM_PLACES, MOST_ON_PODIUM = 3, 5


class PodiumStep(TypedDict):
    name: str
    place: int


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
    has_players: bool
    podium: list[PodiumStep]
    podium_note: str
    """Says how many more share a place on the podium than fit on it."""


def about(view: ContestView, site: str) -> About:
    page = _for_everyone(view.table, site).copy()
    page.update(
        is_maker=view.is_maker,
        own_id=view.own.entrant.id if view.own else "",
        can_join=not (view.own or view.was_removed or view.table.stage is ContestStage.CLOSED),
        play=_play_label(view),
        note=_note(view),
        race_url=race_url(view.table.contest.id) if fleets_on_show(view) else "",
    )
    return page


@lru_cache(maxsize=16)  # the pages that shared a read of the table share this too
def _for_everyone(table: Table, site: str) -> About:
    contest = table.contest
    on_podium = _on_podium(table)
    fleets = "one fleet" if contest.fleets == 1 else f"{contest.fleets} fleets"
    lasts = f"open for {LENGTHS[contest.hours].lower()}"
    link = site + contest_url(contest.id)
    return About(
        code=contest.id,
        name=contest.name,
        terms=terms(HUNT_KIND, json.loads(contest.options), fleets, lasts),
        stage=table.stage.value,
        link=link,
        join_address=join_address(site),
        qr_code=qr_code(link),
        rerun_url=contest_url(contest.rerun_id) if contest.rerun_id else "",
        has_players=bool(table.standings),
        podium=on_podium[:MOST_ON_PODIUM],
        podium_note=_podium_note(on_podium[MOST_ON_PODIUM:]),
    )


def _play_label(view: ContestView) -> str:
    own = view.own
    fleets = view.table.contest.fleets
    if not own or view.table.stage is not ContestStage.OPEN or len(own.finished) == fleets:
        return ""
    if own.under_way:
        return "Resume"
    return "Play" if fleets == 1 else f"Play fleet {len(own.finished) + 1} of {fleets}"


def seconds_left(view: ContestView) -> int:
    return round((view.table.closes_at - view.now).total_seconds()) if view.table.closes_at else 0


def entrants(view: ContestView) -> list[list[str]]:
    """By name, so that the list stands still while the table moves."""
    if not view.is_maker:
        return []
    everyone = [each.entrant for each in view.table.standings]
    return [
        [each.id, each.nickname] for each in sorted(everyone, key=lambda e: e.nickname.casefold())
    ]


def _on_podium(table: Table) -> list[PodiumStep]:
    """Nobody, until the places are final."""
    if table.stage is not ContestStage.CLOSED or table.has_unsettled_tie:
        return []
    return [
        PodiumStep(name=each.entrant.nickname, place=each.place)
        for each in table.standings
        if each.place and each.place <= PODIUM_PLACES
    ]


def _podium_note(left_out: list[PodiumStep]) -> str:
    if not left_out:
        return ""
    # They all have the same place: any lower one would be past the third.
    who = "1 more player shares" if len(left_out) == 1 else f"{len(left_out)} more players share"
    return f"{who} place {left_out[0]['place']}."


def _note(view: ContestView) -> str:
    if view.was_removed:
        return "The contest’s maker has removed you from it."
    if view.own and view.table.stage is ContestStage.NOT_STARTED:
        if view.is_maker:
            return "You are in."
        return "You are in. Stay on this page: your hunt opens as soon as the contest starts."
    return ""
