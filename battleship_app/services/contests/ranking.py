"""A contest's table: each entrant's total and place."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.services.contests.contest_codes import existing
from battleship_app.storage import contests, hunts
from battleship_app.storage.hunts import Hunt
from battleship_app.storage.tables.contests import ContestRow, EntrantRow


class ContestStage(StrEnum):
    WAITING = "waiting"
    OPEN = "open"
    CLOSED = "closed"


def stage_of(contest: ContestRow, now: datetime) -> ContestStage:
    if contest.closes_at is None:
        return ContestStage.WAITING
    return ContestStage.OPEN if now < contest.closes_at else ContestStage.CLOSED


class Standing(NamedTuple):
    entrant: EntrantRow
    finished: list[Hunt]
    under_way: Hunt | None
    place: int | None = None
    """None until they have finished a fleet. Equal results share a place."""

    @property
    def shots(self) -> int:
        """Only those of finished fleets count, so that nobody loses by trying another."""
        return sum(hunt.shots for hunt in self.finished)

    @property
    def skill(self) -> int | None:
        """In percent, as it is shown: the mean of the hunts that have been graded."""
        graded = [hunt.skill for hunt in self.finished if hunt.skill is not None]
        return round(100 * fmean(graded)) if graded else None

    @property
    def result(self) -> tuple[int, int, int]:
        """The lower, the better."""
        return -len(self.finished), self.shots, -(self.skill or 0)


@dataclass(frozen=True, eq=False)
class Table:
    contest: ContestRow
    standings: list[Standing]
    removed: frozenset[str]
    """The people whom the maker has removed."""

    @cached_property
    def _by_person(self) -> dict[str, Standing]:
        return {each.entrant.person_id: each for each in self.standings}

    def standing_of(self, people: set[str]) -> Standing | None:
        own = filter(None, map(self._by_person.get, people))
        return min(own, key=lambda each: (each.entrant.joined_at, each.entrant.id), default=None)


def read_table(connection: Connection, code: str) -> Table:
    """Raises NoSuchContest."""
    contest, entrants = existing(connection, code), contests.entrants(connection, code)
    by_person: dict[str, list[Hunt]] = {}
    for hunt in hunts.of_contest(connection, code):
        by_person.setdefault(hunt.person_id, []).append(hunt)
    standings = [
        Standing(
            each, [h for h in own if h.finished], next((h for h in own if not h.finished), None)
        )
        for each in entrants
        if not each.removed
        for own in [by_person.get(each.person_id, [])]
    ]
    removed = frozenset(each.person_id for each in entrants if each.removed)
    return Table(contest, ranked(standings), removed)


def ranked(standings: list[Standing]) -> list[Standing]:
    """By fleets finished, then shots, then skill. Among equals, who has hit most since is first."""

    def order(each: Standing) -> tuple[object, ...]:
        hunt = each.under_way
        return each.result, -(hunt.hits or 0) if hunt else 0, hunt.shots if hunt else 0

    places: dict[tuple[int, int, int], int] = {}
    return [
        each._replace(place=places.setdefault(each.result, place) if each.finished else None)
        for place, each in enumerate(sorted(standings, key=order), start=1)
    ]
