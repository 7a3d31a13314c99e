"""A contest's page: its heading, its podium, and what this viewer can do there."""

import json
from functools import lru_cache
from typing import TypedDict

from battleship_app.contests.choices import LENGTHS
from battleship_app.contests.closing import is_closing
from battleship_app.contests.table.contest_tables import ContestView
from battleship_app.contests.table.own_place_text import FinalResult, final_result, score
from battleship_app.contests.table.races import fleets_on_show
from battleship_app.contests.table.ranking import ContestStage, Standing, Table
from battleship_app.games.hunts import HUNT_KIND
from battleship_app.play.wording.game_terms import terms
from battleship_app.web.urls import contest_url, join_address, qr_code, race_url

PODIUM_PLACES, MOST_ON_PODIUM = 3, 5
MOST_RUNNERS_UP = 5


class PodiumStep(TypedDict):
    name: str
    place: int
    shots: str


class OwnPlayer(TypedDict):
    """One of the players on this device."""

    id: str
    name: str
    play: str
    """The label of the button that leads to their next fleet, if they have one."""
    result: FinalResult


class MakersLists(TypedDict, total=False):
    entrants: list[list[str]]
    """Each one's id and nickname."""
    awaiting: list[list[str]]
    """The id and nickname of each who needs the maker's yes."""
    sharing: list[str]
    """For each device that has several players, their nicknames."""


class About(TypedDict, total=False):
    code: str
    name: str
    terms: str
    stage: str
    link: str
    join_address: str
    qr_code: str
    is_maker: bool
    is_together: bool
    is_closing: bool
    own: list[OwnPlayer]
    can_join: bool
    can_add_player: bool
    note: str
    race_url: str
    rerun_url: str
    has_players: bool
    podium: list[PodiumStep]
    podium_note: str
    """Says how many more share a place on the podium than fit on it."""
    runners_up: str


def about(view: ContestView, site: str) -> About:
    is_open = view.table.stage is not ContestStage.CLOSED
    is_known = bool(view.own or view.awaiting or view.was_removed)
    page = _for_everyone(view.table, site).copy()
    page.update(
        is_maker=view.is_maker,
        is_closing=is_closing(view.table.contest, view.now),
        own=[_own_player(view.table, each) for each in view.own],
        can_join=is_open and not is_known,
        can_add_player=is_open and is_known and not view.awaiting,
        note=_note(view),
        race_url=race_url(view.table.contest.id) if fleets_on_show(view) else "",
    )
    return page


@lru_cache(maxsize=16)  # the pages that shared a read of the table share this too
def _for_everyone(table: Table, site: str) -> About:
    contest = table.contest
    on_podium = _on_podium(table)
    fleets = "one fleet" if contest.fleets == 1 else f"{contest.fleets} fleets"
    lasts = [] if contest.waits_for_maker else [f"open for {LENGTHS[contest.hours].lower()}"]
    link = site + contest_url(contest.id)
    return About(
        code=contest.id,
        name=contest.name,
        terms=terms(HUNT_KIND, json.loads(contest.options), fleets, *lasts),
        is_together=contest.waits_for_maker,
        stage=table.stage.value,
        link=link,
        join_address=join_address(site),
        qr_code=qr_code(link),
        rerun_url=contest_url(contest.rerun_id) if contest.rerun_id else "",
        has_players=bool(table.standings),
        podium=on_podium[:MOST_ON_PODIUM],
        podium_note=_podium_note(on_podium[MOST_ON_PODIUM:]),
        runners_up=_runners_up(table.standings[len(on_podium) :]) if on_podium else "",
    )


def _own_player(table: Table, own: Standing) -> OwnPlayer:
    return OwnPlayer(
        id=own.entrant.id,
        name=own.entrant.nickname,
        play=_play_label(table, own),
        result=final_result(table, own),
    )


def _play_label(table: Table, own: Standing) -> str:
    fleets = table.contest.fleets
    if table.stage is not ContestStage.OPEN or len(own.finished) == fleets:
        return ""
    if own.under_way:
        return "Resume"
    return "Play" if fleets == 1 else f"Play fleet {len(own.finished) + 1} of {fleets}"


def seconds_left(view: ContestView) -> float:
    """Until the countdown ends, or the contest closes."""
    return (view.table.changes_at - view.now).total_seconds() if view.table.changes_at else 0


def makers_lists(view: ContestView) -> MakersLists:
    if not view.is_maker:
        return MakersLists()
    # By name, so that the list stands still while the table moves.
    everyone = sorted(
        (each.entrant for each in view.table.standings), key=lambda e: e.nickname.casefold()
    )
    devices = sorted(
        [each.entrant.nickname for each in own] for own in view.table.by_person.values()
    )
    return MakersLists(
        entrants=[[each.id, each.nickname] for each in everyone],
        awaiting=[[each.id, each.nickname] for each in view.table.awaiting],
        sharing=[", ".join(names) for names in devices if len(names) > 1],
    )


def _on_podium(table: Table) -> list[PodiumStep]:
    if not table.is_final:
        return []
    return [
        PodiumStep(name=each.entrant.nickname, place=each.place, shots=score(table, each))
        for each in table.standings
        if each.place and each.place <= PODIUM_PLACES
    ]


def _runners_up(standings: list[Standing]) -> str:
    placed = (each for each in standings[:MOST_RUNNERS_UP] if each.place)
    return " · ".join(f"{each.place}\N{NO-BREAK SPACE}{each.entrant.nickname}" for each in placed)


def _podium_note(left_out: list[PodiumStep]) -> str:
    if not left_out:
        return ""
    # They all have the same place: any lower one would be past the third.
    who = "1 more player shares" if len(left_out) == 1 else f"{len(left_out)} more players share"
    return f"{who} place {left_out[0]['place']}."


def _note(view: ContestView) -> str:
    if view.awaiting:
        return f"{view.awaiting[0].nickname} is waiting for the maker’s yes."
    if view.was_removed and not view.own:
        return "The contest’s maker has removed you from it."
    if view.own and view.table.stage is ContestStage.NOT_STARTED:
        return "You are in." if view.is_maker else "You are in. Stay on this page until it starts."
    return ""
