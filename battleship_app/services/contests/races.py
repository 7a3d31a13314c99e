"""Two finished hunts of one fleet, to be replayed side by side."""

from typing import NamedTuple

from battleship_app.errors import Refusal
from battleship_app.games.match_view import MatchView, spectators_view
from battleship_app.services.caller import Caller
from battleship_app.services.contests.contest_tables import ContestTables, ContestView
from battleship_app.services.contests.ranking import ContestStage, Standing
from battleship_app.services.play.match_store import MatchStore
from battleship_app.services.runtime.runtime import Runtime, Service


class Race(NamedTuple):
    contest: ContestView
    fleet: int
    finishers: list[Standing]
    """Everyone who has finished that fleet."""
    chosen: tuple[Standing, Standing]
    views: tuple[MatchView, MatchView]


def fleets_on_show(view: ContestView) -> list[int]:
    """Those that two have finished and that, until the close, the viewer has finished too."""
    by_two = view.table.fleets_finished_by_two
    own = len(view.own.finished) if view.own else 0
    return list(range(1, 1 + (by_two if view.stage is ContestStage.CLOSED else min(by_two, own))))


class Races(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._tables = runtime.service(ContestTables)
        self._match_store = runtime.service(MatchStore)

    async def race(
        self, tab: Caller, code: str, fleet: int, left: str = "", right: str = ""
    ) -> Race:
        """For an entrant's id that is unknown, the viewer or else the best placed stands in."""
        view = await self._tables.view(tab, code)
        if fleet not in fleets_on_show(view):
            raise Refusal(
                "Two players must have finished that fleet. Until the contest closes, so must you."
            )
        finishers = [each for each in view.table.standings if len(each.finished) >= fleet]
        one = min(finishers, key=lambda each: (each.entrant.id != left, each is not view.own))
        two = min(finishers, key=lambda each: (each.entrant.id != right, each is one))
        views = await self._view(one, fleet), await self._view(two, fleet)
        return Race(view, fleet, finishers, (one, two), views)

    async def _view(self, standing: Standing, fleet: int) -> MatchView:
        hunt = standing.finished[fleet - 1]
        match = await self._match_store.latest(Caller(hunt.person_id, "replay"), hunt.match_id)
        return spectators_view(match)
