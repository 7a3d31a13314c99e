"""Finds two finished hunts of one fleet, and words them for a replay side by side."""

from collections.abc import Mapping
from typing import NamedTuple, TypedDict

from battleship_app.coach.battleship.replay import race_frames
from battleship_app.contests.table.contest_tables import ContestTables, ContestView
from battleship_app.contests.table.ranking import ContestStage, Standing
from battleship_app.core.caller import Caller
from battleship_app.core.runtime import Runtime, Service
from battleship_app.errors import Refusal
from battleship_app.games.match_view import MatchView, spectators_view
from battleship_app.play.match.match_store import MatchStore
from battleship_app.web.urls import contest_url


class Race(NamedTuple):
    contest: ContestView
    fleet: int
    finishers: list[Standing]
    """Everyone who has finished that fleet."""
    chosen: tuple[Standing, Standing]
    views: tuple[MatchView, MatchView]


def fleets_on_show(view: ContestView) -> list[int]:
    """Fleets that two players have finished and, while it is open, all on this device too."""
    by_two = view.table.fleets_finished_by_two
    own = min((len(each.finished) for each in view.own), default=0)
    last = by_two if view.table.stage is ContestStage.CLOSED else min(by_two, own)
    return list(range(1, last + 1))


class Races(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._tables = runtime.service(ContestTables)
        self._match_store = runtime.service(MatchStore)

    async def race(
        self, tab: Caller, code: str, fleet: int, left: str = "", right: str = ""
    ) -> Race:
        """`left` and `right` are entrants' ids. The defaults are the viewer and the best placed."""
        view = await self._tables.view(tab, code)
        if fleet not in fleets_on_show(view):
            raise Refusal(
                "Two players must have finished that fleet. Until the contest closes, so must you."
            )
        finishers = [each for each in view.table.standings if len(each.finished) >= fleet]
        one = min(finishers, key=lambda each: (each.entrant.id != left, each not in view.own))
        two = min(finishers, key=lambda each: (each.entrant.id != right, each is one))
        views = await self._view(one, fleet), await self._view(two, fleet)
        return Race(view, fleet, finishers, (one, two), views)

    async def _view(self, standing: Standing, fleet: int) -> MatchView:
        hunt = standing.finished[fleet - 1]
        match = await self._match_store.read(hunt.match_id)
        return spectators_view(match)


class RacePage(TypedDict, total=False):
    title: str
    table_url: str
    steps: int
    options: dict[str, list[list[str]]]
    """For `fleet`, `left` and `right`: each option's value and label."""
    chosen: dict[str, str]
    names: list[str]


def race_text(race: Race) -> RacePage:
    contest = race.contest.table.contest
    left, right = race.chosen
    players = [[each.entrant.id, _label(each, race.fleet)] for each in race.finishers]
    fleets = [[str(number), f"Fleet {number}"] for number in fleets_on_show(race.contest)]
    return RacePage(
        title=contest.name,
        table_url=contest_url(contest.id),
        steps=max(len(view.log) for view in race.views),
        options={"fleet": fleets, "left": players, "right": players},
        chosen={"fleet": str(race.fleet), "left": left.entrant.id, "right": right.entrant.id},
        names=[contest.name, left.entrant.nickname, right.entrant.nickname],
    )


def frames(race: Race) -> Mapping[str, object]:
    return race_frames(race.views, [_label(each, race.fleet) for each in race.chosen])


def _label(standing: Standing, fleet: int) -> str:
    return f"{standing.entrant.nickname} · {standing.finished[fleet - 1].shots}"
