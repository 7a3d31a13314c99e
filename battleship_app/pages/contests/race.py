"""Two hunts of one fleet, side by side and shot for shot."""

from typing import Any

import reflex as rx

from battleship_app.components.controls import link_button
from battleship_app.components.fields import list_field
from battleship_app.components.frame import frame, heading
from battleship_app.components.replay import Stepper, step
from battleship_app.components.text import verbatim, with_names
from battleship_app.games.hunts import HUNT_KIND
from battleship_app.pages.catalogue import PAGE_PARTS
from battleship_app.pages.missing import missing
from battleship_app.presenters.contests.race_page import RacePage
from battleship_app.states.race import RaceState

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
            PAGE_PARTS[HUNT_KIND].replay(),
            rx.el.div(Stepper.create(last=_RACE.steps)),
            class_name="replay",
        ),
        class_name="review race",
        data_screen="race",
        data_step=step,
    )
