"""Two hunts of one fleet, replayed. The boards are the review's, so this is its substate."""

from typing import Any, Literal

import reflex as rx

from battleship_app.errors import Refusal
from battleship_app.presenters.contests.race_page import RacePage, frames, race_page
from battleship_app.presenters.urls import contest_url, race_url
from battleship_app.services.contests.races import Races
from battleship_app.services.play.matches import Stale
from battleship_app.services.runtime.runtime import service
from battleship_app.states.page import server_only
from battleship_app.states.review import ReviewState


class RaceState(ReviewState):
    race: rx.Field[RacePage] = rx.field(default_factory=RacePage)

    @rx.event
    @server_only
    async def load_race(self) -> None:
        await self.clear()
        query = self.router.url.query_parameters
        fleet = int(asked) if (asked := query.get("fleet", "")) in tuple("12345") else 1
        chosen = query.get("left", ""), query.get("right", "")
        try:
            race = await service(Races).race(self._tab(), self._code(), fleet, *chosen)
        except Refusal as refusal:
            self.no_review = {"why": str(refusal), "table_url": contest_url(self._code())}
        else:
            self._update(race=race_page(race), frames=frames(race))

    @rx.event
    def choose_hunt(self, name: Literal["fleet", "left", "right"], value: str) -> Any:
        with self._refusing():
            race: RacePage = self.get_value("race")
            if value not in dict(race.get("options", {}).get(name, [])):
                raise Stale
            chosen = race.get("chosen", {}) | {name: value}
            return rx.redirect(race_url(self._code(), **chosen), replace=True)

    def _code(self) -> str:
        return self.router.url.path.rstrip("/").removesuffix("/replay").rpartition("/")[2]
