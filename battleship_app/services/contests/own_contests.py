"""Streams the contests that a person has made or joined to the lobby. It reads no table."""

from collections import defaultdict
from collections.abc import AsyncGenerator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.services.caller import Caller
from battleship_app.services.contests.contest_tables import REFRESH_SECONDS
from battleship_app.services.contests.ranking import ContestStage, stage_of
from battleship_app.services.contests.shared_reads import SharedReads
from battleship_app.services.runtime import topics
from battleship_app.services.runtime.runtime import Runtime, Service
from battleship_app.storage import own_contests
from battleship_app.storage.own_contests import Finisher, Membership
from battleship_app.storage.tables.contests import ContestRow

MOST_LISTED = 10
LISTED_AFTER_CLOSING = timedelta(days=1)


class _Viewer(NamedTuple):
    guest_id: str
    player_id: str
    """The account's if one is logged in, and otherwise the guest's again."""


@dataclass(frozen=True)
class OwnContest:
    code: str
    name: str
    fleets: int
    stage: ContestStage
    closes_at: datetime | None
    """None unless it is open."""
    entry: Membership | None
    """None for a maker who does not play."""
    others_finished: int
    latest_to_finish: str
    """The nickname of the latest of those others, if there is one."""
    now: datetime = field(compare=False)


class OwnContests(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._reads = SharedReads(self._database, self._clock, self._read_listings)

    async def watch(self, tab: Caller) -> AsyncGenerator[list[OwnContest], None]:
        """Yields them, the newest first, whenever they have changed. Shots do not wake it."""
        codes: list[str] = []
        shown: list[OwnContest] | None = None
        while True:
            followed = [*map(topics.own_contests, tab.people), *map(topics.contest_news, codes)]
            with self._bus.subscribe(*followed) as watch:
                listing = await self._reads.get(_Viewer(tab.person_id, tab.online_id)) or []
                listed_codes = [each.code for each in listing]
                if listed_codes != codes:
                    codes = listed_codes
                    continue  # to subscribe to these before they are read
                if listing != shown:
                    shown = listing
                    yield listing
                closing = min(filter(None, (each.closes_at for each in listing)), default=None)
                await watch.change_by(closing, self._clock)
            await self._clock.sleep(REFRESH_SECONDS)

    def _read_listings(
        self, viewers: set[_Viewer], connection: Connection
    ) -> dict[_Viewer, list[OwnContest]]:
        now, everyone = self._clock.now(), {person for viewer in viewers for person in viewer}
        found = own_contests.memberships(
            connection, everyone, now - LISTED_AFTER_CLOSING, MOST_LISTED
        )
        if not found:
            return {}
        contests = own_contests.contests_by_id(connection, {each.contest_id for each in found})
        by_person: dict[str, list[Membership]] = defaultdict(list)
        for membership in found:
            by_person[membership.person_id].append(membership)
        finishers: dict[str, list[Finisher]] = defaultdict(list)
        # Two, because the latest may be the viewer.
        for finisher in own_contests.latest_finishers(connection, contests.keys(), 2):
            finishers[finisher.contest_id].append(finisher)
        newest_first = sorted(contests.values(), key=lambda c: (c.created_at, c.id), reverse=True)
        age = {contest.id: index for index, contest in enumerate(newest_first)}

        def listing(viewer: _Viewer) -> list[OwnContest]:
            made = {each.contest_id for each in by_person[viewer.guest_id] if each.is_maker}
            own = by_person[viewer.player_id]
            entries = {each.contest_id: each for each in own if each.plays}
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
    has_finished = entry is not None and entry.fleets_finished == contest.fleets
    return OwnContest(
        code=contest.id,
        name=contest.name,
        fleets=contest.fleets,
        stage=stage,
        closes_at=contest.closes_at if stage is ContestStage.OPEN else None,
        entry=entry,
        others_finished=others[0].finishers - has_finished if others else 0,
        latest_to_finish=others[0].nickname if others else "",
        now=now,
    )
