"""Two hunts of one fleet, side by side and shot for shot."""

from typing import Any, Literal

import reflex as rx

from battleship_app.coach.replay import Stepper, step
from battleship_app.coach.review_page import REVIEW_PARTS
from battleship_app.coach.review_state import ReviewState
from battleship_app.contests.table.races import RacePage, Races, frames, race_text
from battleship_app.core.runtime import service
from battleship_app.errors import Refusal
from battleship_app.games.hunts import HUNT_KIND
from battleship_app.play.match.matches import Stale
from battleship_app.web.components.controls import link_button
from battleship_app.web.components.fields import list_field
from battleship_app.web.components.frame import frame, heading
from battleship_app.web.components.text import verbatim, with_names
from battleship_app.web.missing_page import missing
from battleship_app.web.page_state import server_only
from battleship_app.web.urls import contest_url, race_url


class RaceState(ReviewState):
    """It extends ReviewState because it draws the same boards from the same `frames`."""

    race: rx.Field[RacePage] = rx.field(default_factory=RacePage)

    @rx.event
    @server_only
    async def load_race(self) -> None:
        await self.clear()
        query = self._address().query
        asked = query.get("fleet", "")
        fleet = int(asked) if asked in ("1", "2", "3", "4", "5") else 1
        chosen = query.get("left", ""), query.get("right", "")
        try:
            race = await service(Races).race(self._tab(), self._code(), fleet, *chosen)
        except Refusal as refusal:
            self.no_review = {"why": str(refusal), "table_url": contest_url(self._code())}
        else:
            self._update(race=race_text(race), frames=frames(race))

    @rx.event
    def choose_hunt(self, name: Literal["fleet", "left", "right"], value: str) -> Any:
        with self._refusing():
            race: RacePage = self.get_value("race")
            if value not in dict(race.get("options", {}).get(name, [])):
                raise Stale
            chosen = race.get("chosen", {}) | {name: value}
            return rx.redirect(race_url(self._code(), **chosen), replace=True)

    def _code(self) -> str:
        return self._address().subject


_RACE: Any = RaceState.race.to(RacePage)


def race_page() -> rx.Component:
    none = RaceState.no_review
    refused = missing("No replay", none["why"], link_button("See the table", none["table_url"]))
    return frame(
        rx.cond(_RACE.title, with_names(_RACE.names, _race()), rx.cond(none["why"], refused))
    )


def _race() -> rx.Component:
    def choice(name: Any, label: str) -> rx.Component:
        return list_field(
            label,
            _RACE.options[name],
            value=_RACE.chosen[name],
            on_change=lambda value: RaceState.choose_hunt(name, value).temporal,
        )

    return rx.el.div(
        rx.el.header(
            heading(rx.el.bdi(verbatim(_RACE.title))),
            choice("fleet", "Fleet"),
            choice("left", "First player"),
            choice("right", "Second player"),
            link_button("See the table", _RACE.table_url),
        ),
        rx.el.div(
            REVIEW_PARTS[HUNT_KIND].replay(),
            rx.el.div(Stepper.create(last=_RACE.steps)),
            class_name="replay",
        ),
        class_name="review race",
        data_screen="race",
        data_step=step,
    )
