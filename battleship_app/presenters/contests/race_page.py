"""The page that replays two hunts of one fleet."""

from collections.abc import Mapping
from typing import TypedDict

from battleship_app.presenters.contests.hunt_presenter import HUNT_PRESENTER
from battleship_app.presenters.urls import contest_url
from battleship_app.services.contests.races import Race, fleets_on_show
from battleship_app.services.contests.ranking import Standing


class RacePage(TypedDict, total=False):
    title: str
    table_url: str
    steps: int
    options: dict[str, list[list[str]]]
    """For `fleet`, `left` and `right`: each option's value and label."""
    chosen: dict[str, str]
    names: list[str]


def race_page(race: Race) -> RacePage:
    contest, (left, right) = race.contest.table.contest, race.chosen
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
    return HUNT_PRESENTER.race_frames(
        race.views, [_label(each, race.fleet) for each in race.chosen]
    )


def _label(standing: Standing, fleet: int) -> str:
    return f"{standing.entrant.nickname} · {standing.finished[fleet - 1].shots}"
