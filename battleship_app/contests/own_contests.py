"""Streams a person's daily fleets, and the contests that they made or joined, to the lobby."""

from collections import defaultdict
from collections.abc import AsyncGenerator, Set
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam, func, or_, select, union

from battleship_app.contests.contest_queries import (
    CONTEST,
    ENTRANT,
    ENTRANTS_HUNT,
    IS_PLAYING,
    daily_hunts,
    past,
)
from battleship_app.contests.daily import Calendar
from battleship_app.contests.hunt_queries import HUNT, Hunt
from battleship_app.contests.shared_reads import SharedReads
from battleship_app.contests.table.contest_tables import REFRESH_SECONDS
from battleship_app.contests.table.ranking import ContestStage, next_stage_at, stage_of
from battleship_app.contests.tables import ContestRow
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.runtime import Runtime, Service
from battleship_app.play.match.match_queries import MATCH

MOST_LISTED = 10
LISTED_AFTER_CLOSING = timedelta(days=1)


class Membership(NamedTuple):
    """One person's part in a contest that they made or play in."""

    person_id: str
    contest_id: str
    is_maker: bool
    players: int
    """How many players this person's device has in the contest."""
    fleets_begun: int
    fleets_finished: int
    shots: int
    """In the finished fleets."""


class Finisher(NamedTuple):
    contest_id: str
    person_id: str
    nickname: str
    finishers: int
    """How many have finished the contest, this one included."""


class _Viewer(NamedTuple):
    guest_id: str
    player_id: str
    """The account's if one is logged in, and otherwise the guest's again."""
    wants_dailies: bool


@dataclass(frozen=True)
class OwnContest:
    code: str
    name: str
    fleets: int
    stage: ContestStage
    changes_at: datetime | None
    """When it opens or closes by itself, if it does."""
    entry: Membership | None
    """None for a maker who does not play."""
    others_finished: int
    latest_to_finish: str
    """The nickname of the latest of those others, if there is one."""
    now: datetime = field(compare=False)


class LobbyView(NamedTuple):
    calendar: Calendar
    contests: list[OwnContest]
    """The newest first."""


class OwnContests(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._reads = SharedReads(self._database, self._clock, self._read)

    async def watch(self, tab: Caller, utc_offset: timedelta) -> AsyncGenerator[LobbyView, None]:
        """Yields now, and whenever the view has changed. Shots do not wake it."""
        codes: list[str] = []
        dailies: dict[str, Hunt] | None = None
        shown: LobbyView | None = None
        # A contest's news wakes hundreds of lobbies, and a player may have years of daily hunts.
        # So those are read again only after a change of the player's own.
        with self._bus.subscribe(topics.own_contests(tab.online_id)) as own_changes:
            while True:
                followed = [*map(topics.own_contests, tab.people), *map(topics.contest_news, codes)]
                with self._bus.subscribe(*followed) as watch:
                    wants_dailies = own_changes.take_change() or dailies is None
                    viewer = _Viewer(tab.person_id, tab.online_id, wants_dailies)
                    listing, new_dailies = await self._reads.get(viewer) or ([], {})
                    if dailies is None or wants_dailies:
                        dailies = new_dailies
                    listed_codes = [each.code for each in listing]
                    if listed_codes != codes:
                        codes = listed_codes
                        continue  # subscribe to these contests, then read again
                    view = LobbyView(Calendar.of(dailies, self._clock.now(), utc_offset), listing)
                    if view != shown:
                        shown = view
                        yield view
                    stages = [each.changes_at for each in listing if each.changes_at]
                    await watch.change_by(min([view.calendar.changes_at, *stages]), self._clock)
                if codes:  # lets a burst of news cost one read
                    await self._clock.sleep(REFRESH_SECONDS)

    async def past(self, tab: Caller) -> list[ContestRow]:
        """The closed contests that the caller made or played in."""
        now = self._clock.now()
        return await self._database.read(lambda db: past(db, tab.person_id, tab.online_id, now))

    def _read(
        self, viewers: set[_Viewer], connection: Connection
    ) -> dict[_Viewer, tuple[list[OwnContest], dict[str, Hunt]]]:
        listings = _listings(connection, viewers, self._clock.now())
        people = {viewer.player_id for viewer in viewers if viewer.wants_dailies}
        dailies = daily_hunts(connection, people) if people else {}
        return {each: (listings.get(each, []), dailies.get(each.player_id, {})) for each in viewers}


def _listings(
    connection: Connection, viewers: set[_Viewer], now: datetime
) -> dict[_Viewer, list[OwnContest]]:
    """Three queries serve all the viewers."""
    everyone = {person for viewer in viewers for person in (viewer.guest_id, viewer.player_id)}
    found = _memberships(connection, everyone, now - LISTED_AFTER_CLOSING)
    if not found:
        return {}
    contests = _contests_by_id(connection, {each.contest_id for each in found})
    by_person: dict[str, list[Membership]] = defaultdict(list)
    for membership in found:
        by_person[membership.person_id].append(membership)
    finishers: dict[str, list[Finisher]] = defaultdict(list)
    for finisher in _latest_finishers(connection, contests.keys()):
        finishers[finisher.contest_id].append(finisher)
    newest_first = sorted(contests.values(), key=lambda c: (c.created_at, c.id), reverse=True)
    age = {contest.id: index for index, contest in enumerate(newest_first)}

    def listing(viewer: _Viewer) -> list[OwnContest]:
        made = {each.contest_id for each in by_person[viewer.guest_id] if each.is_maker}
        own = by_person[viewer.player_id]
        entries = {each.contest_id: each for each in own if each.players}
        codes = sorted(made.union(each.contest_id for each in own), key=age.__getitem__)
        return [
            _own(contests[code], entries.get(code), finishers[code], now)
            for code in codes[:MOST_LISTED]
        ]

    return {viewer: listing(viewer) for viewer in viewers}


def _own(
    contest: ContestRow, entry: Membership | None, finishers: list[Finisher], now: datetime
) -> OwnContest:
    stage = stage_of(contest, now)
    others = [each for each in finishers if not entry or each.person_id != entry.person_id]
    others_finished = others[0].finishers if others else 0
    if others and entry and entry.fleets_finished == contest.fleets:
        others_finished -= 1
    return OwnContest(
        code=contest.id,
        name=contest.name,
        fleets=contest.fleets,
        stage=stage,
        changes_at=next_stage_at(contest, stage),
        entry=entry,
        others_finished=others_finished,
        latest_to_finish=others[0].nickname if others else "",
        now=now,
    )


_MAKER_COLUMNS = CONTEST.c.maker_id, CONTEST.c.co_maker_id
_IS_FINISHED = MATCH.c.winner.is_not(None)


def _memberships_query() -> Select[*tuple[Any, ...]]:
    people = bindparam("people", expanding=True)
    joined = select(ENTRANT.c.person_id, ENTRANT.c.contest_id).where(
        ENTRANT.c.person_id.in_(people), ~ENTRANT.c.removed
    )
    made = (select(maker, CONTEST.c.id).where(maker.in_(people)) for maker in _MAKER_COLUMNS)
    own = union(joined, *made).subquery()
    is_maker = or_(*(maker.is_not_distinct_from(own.c.person_id) for maker in _MAKER_COLUMNS))
    age = func.row_number().over(partition_by=own.c.person_id, order_by=CONTEST.c.created_at.desc())
    recent = (
        select(own, is_maker.label("is_maker"), age.label("age"))
        .join(CONTEST, CONTEST.c.id == own.c.contest_id)
        .where(CONTEST.c.closes_at.is_(None) | (CONTEST.c.closes_at > bindparam("closed_after")))
        .subquery()
    )
    their_entry = (
        (ENTRANT.c.contest_id == recent.c.contest_id)
        & (ENTRANT.c.person_id == recent.c.person_id)
        & IS_PLAYING
    )
    which = recent.c.person_id, recent.c.contest_id, recent.c.is_maker
    players = func.count(ENTRANT.c.id.distinct())
    shots = func.coalesce(func.sum(MATCH.c.moves).filter(_IS_FINISHED), 0)
    return (
        select(*which, players, func.count(MATCH.c.id), func.count(MATCH.c.winner), shots)
        .select_from(recent)
        .outerjoin(ENTRANT, their_entry)
        .outerjoin(HUNT, ENTRANTS_HUNT)
        .outerjoin(MATCH, MATCH.c.id == HUNT.c.match_id)
        .where(recent.c.age <= MOST_LISTED)
        .group_by(*which)
    )


# Built once: it runs for every lobby.
_MEMBERSHIPS = _memberships_query()


def _memberships(
    connection: Connection, people: Set[str], closed_after: datetime
) -> list[Membership]:
    """Each person's part in their newest contests."""
    wanted = {"people": list(people), "closed_after": closed_after}
    return [Membership(*row) for row in connection.execute(_MEMBERSHIPS, wanted)]


def _contests_by_id(connection: Connection, contest_ids: Set[str]) -> dict[str, ContestRow]:
    rows = connection.execute(select(CONTEST).where(CONTEST.c.id.in_(contest_ids)))
    return {row.id: ContestRow(**row._mapping) for row in rows}


def _latest_finishers(connection: Connection, contest_ids: Set[str]) -> list[Finisher]:
    """For each contest, the last two to finish its last fleet, the latest first.

    Two are needed because the latest may be the viewer.
    """
    age = func.row_number().over(partition_by=CONTEST.c.id, order_by=MATCH.c.played_at.desc())
    count = func.count().over(partition_by=CONTEST.c.id)
    everyone = (
        select(CONTEST.c.id, ENTRANT.c.person_id, ENTRANT.c.nickname, count, age.label("age"))
        .join_from(CONTEST, ENTRANT, ENTRANT.c.contest_id == CONTEST.c.id)
        .join(HUNT, ENTRANTS_HUNT & (HUNT.c.number == CONTEST.c.fleets))
        .join(MATCH, MATCH.c.id == HUNT.c.match_id)
        .where(CONTEST.c.id.in_(contest_ids), ~ENTRANT.c.removed, _IS_FINISHED)
        .subquery()
    )
    found = select(everyone).where(everyone.c.age <= 2).order_by(everyone.c.age)
    return [Finisher(*row[:-1]) for row in connection.execute(found)]
