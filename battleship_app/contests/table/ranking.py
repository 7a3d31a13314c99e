"""A contest's table: each entrant's total and place."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.contests import contest_queries, hunt_queries
from battleship_app.contests.contest_queries import ListedEntrant
from battleship_app.contests.hunt_queries import HuntScore
from battleship_app.contests.tables import ContestRow

GRADED_WITHIN = timedelta(days=60)
"""A hunt that was begun longer ago is not graded any more, so no tie waits for it."""


class ContestStage(StrEnum):
    NOT_STARTED = "not started"
    STARTING = "starting"
    """Its countdown is running."""
    OPEN = "open"
    CLOSED = "closed"


def stage_of(contest: ContestRow, now: datetime) -> ContestStage:
    if contest.closes_at is None:
        return ContestStage.NOT_STARTED
    if now >= contest.closes_at:
        return ContestStage.CLOSED
    is_counting_down = contest.starts_at is not None and now < contest.starts_at
    return ContestStage.STARTING if is_counting_down else ContestStage.OPEN


def next_stage_at(contest: ContestRow, stage: ContestStage) -> datetime | None:
    """When the stage changes by itself, if it does."""
    return {ContestStage.STARTING: contest.starts_at, ContestStage.OPEN: contest.closes_at}.get(
        stage
    )


class Standing(NamedTuple):
    entrant: ListedEntrant
    finished: list[HuntScore]
    under_way: HuntScore | None
    place: int | None = None
    """None until they have finished a fleet, or in an unsettled tie. Equal results share one."""
    in_unsettled_tie: bool = False
    """True while a hunt that decides between them and another player has yet to be graded."""

    @property
    def shots(self) -> int:
        """Only finished fleets count, so that beginning another fleet cannot cost a place."""
        return sum(hunt.shots for hunt in self.finished)

    @property
    def skill(self) -> int | None:
        """In percent, as it is shown: the mean of the hunts that have been graded."""
        graded = [hunt.skill for hunt in self.finished if hunt.skill is not None]
        return round(100 * fmean(graded)) if graded else None


@dataclass(frozen=True, eq=False)
class Table:
    contest: ContestRow
    stage: ContestStage
    standings: list[Standing]
    removed: frozenset[str]
    """The people on whose device the maker has removed a player."""
    awaiting: list[ListedEntrant]
    """Those who wait for the maker's yes."""

    @cached_property
    def by_person(self) -> dict[str, list[Standing]]:
        """Each device's players, in the order of joining."""
        found: dict[str, list[Standing]] = {}
        for each in sorted(self.standings, key=lambda each: each.entrant.slot):
            found.setdefault(each.entrant.person_id, []).append(each)
        return found

    @cached_property
    def positions(self) -> dict[tuple[str, int], int]:
        """Each player's index in the standings, by person and slot."""
        entrants = (each.entrant for each in self.standings)
        return {(each.person_id, each.slot): index for index, each in enumerate(entrants)}

    @cached_property
    def changes_at(self) -> datetime | None:
        return next_stage_at(self.contest, self.stage)

    @cached_property
    def is_final(self) -> bool:
        return self.stage is ContestStage.CLOSED and not self.has_unsettled_tie

    @cached_property
    def has_unsettled_tie(self) -> bool:
        return any(each.in_unsettled_tie for each in self.standings)

    @cached_property
    def fleets_finished_by_two(self) -> int:
        return len(self.standings[1].finished) if len(self.standings) > 1 else 0


def read_table(connection: Connection, contest: ContestRow, now: datetime) -> Table:
    entrants = contest_queries.listed_entrants(connection, contest.id)
    hunts: dict[tuple[str, int], list[HuntScore]] = {}
    for hunt in hunt_queries.scores(connection, contest.id, now - GRADED_WITHIN):
        hunts.setdefault((hunt.person_id, hunt.slot), []).append(hunt)

    standings = []
    for entrant in entrants:
        if not (entrant.removed or entrant.awaits_approval):
            own = hunts.get((entrant.person_id, entrant.slot), [])
            under_way = next((hunt for hunt in own if not hunt.finished), None)
            standings.append(Standing(entrant, [hunt for hunt in own if hunt.finished], under_way))
    removed = frozenset(each.person_id for each in entrants if each.removed)
    awaiting = [each for each in entrants if each.awaits_approval and not each.removed]
    return Table(contest, stage_of(contest, now), ranked(standings), removed, awaiting)


def ranked(standings: list[Standing]) -> list[Standing]:
    """Sorts by fleets finished, shots and skill, and then by hits in the unfinished fleet."""
    by_score: dict[tuple[int, int], list[Standing]] = {}
    for each in standings:
        by_score.setdefault((-len(each.finished), each.shots), []).append(each)
    placed: list[Standing] = []
    for score in sorted(by_score):
        placed += _settled(sorted(by_score[score], key=_progress), first_place=len(placed) + 1)
    return placed


def _settled(tied: list[Standing], first_place: int) -> list[Standing]:
    """Places by skill for players who have the same fleets and shots."""
    if not tied[0].finished:
        return tied
    if len(tied) > 1 and any(hunt.will_be_graded for each in tied for hunt in each.finished):
        return [each._replace(in_unsettled_tie=True) for each in tied]
    by_skill: dict[int, list[Standing]] = {}
    for each in tied:
        by_skill.setdefault(each.skill or 0, []).append(each)
    placed: list[Standing] = []
    for skill in sorted(by_skill, reverse=True):
        place = first_place + len(placed)
        placed += [each._replace(place=place) for each in by_skill[skill]]
    return placed


def _progress(standing: Standing) -> tuple[bool, int, int]:
    hunt = standing.under_way
    return (False, -(hunt.hits or 0), hunt.shots) if hunt and hunt.shots else (True, 0, 0)
