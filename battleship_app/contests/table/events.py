"""What has just happened in a contest, in one line. It names a ship, and never a cell."""

from functools import lru_cache
from typing import NamedTuple, TypedDict

from battleship_app.contests.hunt_queries import HuntScore
from battleship_app.contests.table.ranking import ContestStage, Standing, Table
from battleship_app.web.rich_text import counted

FINISH_SHOWN_MS = 2_000
"""For this long a finished fleet is not pushed aside by a sunk ship."""


class EventLine(TypedDict, total=False):
    number: int
    """Higher for a later event."""
    name: str
    text: str
    sound: str


class _Event(NamedTuple):
    number: int
    standing: Standing
    hunt: HuntScore


def latest_event(table: Table, but_for: Standing | None = None) -> EventLine:
    """Empty if there is none, and once the contest has closed."""
    others = (each for each in _latest_two(table) if each.standing is not but_for)
    if table.stage is ContestStage.CLOSED or (event := next(others, None)) is None:
        return EventLine()
    number, standing, hunt = event
    name, shots = standing.entrant.nickname, counted(hunt.shots, "shot")
    if not hunt.finished:
        text = f"{name} sank the {hunt.sunk_name}"
    elif hunt.number < table.contest.fleets:
        text = f"{name} finished fleet {hunt.number} in {shots}"
    else:
        text = f"{name} has finished, in {counted(standing.shots, 'shot')}"
    return EventLine(
        number=number, name=name, text=text, sound="finish" if hunt.finished else "sunk"
    )


@lru_cache(maxsize=16)  # the pages that shared a read of the table share this too
def _latest_two(table: Table) -> list[_Event]:
    """The latest events of two different players, since the first may be the viewer's own."""
    latest = []
    for standing in table.standings:
        hunts = (*standing.finished[-1:], standing.under_way)
        events = [
            _Event(hunt.sunk_at_ms + FINISH_SHOWN_MS * hunt.finished, standing, hunt)
            for hunt in hunts
            if hunt and hunt.sunk_at_ms
        ]
        if events:
            latest.append(max(events, key=lambda event: event.number))
    return sorted(latest, key=lambda event: event.number, reverse=True)[:2]
