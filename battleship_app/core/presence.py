"""Tracks who has a tab open in each room: a match, a game's chat, a queue, or the site.

A worker keeps the rooms of its own tabs, and a copy of what the other workers report of theirs, so
no method here has to wait.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import NamedTuple

from battleship_app.core.bus import Bus
from battleship_app.core.clock import Clock

# Long enough for a refresh, too short for two players to swap seats.
REFRESH_GRACE = timedelta(seconds=5)

ANYONE = ""
"""Used as the person in a room where it does not matter who is there."""

_HERE = "this worker"

Span = tuple[datetime, datetime]


class Stay(NamedTuple):
    """Who is in a room on one worker, and since when."""

    since: datetime
    people: frozenset[str]


def topic(room: str) -> str:
    """The topic that is published when somebody enters or leaves the room."""
    return f"presence {room}"


class Presence:
    def __init__(self, bus: Bus, clock: Clock) -> None:
        self._bus = bus
        self._clock = clock
        self._visitors: dict[str, dict[Hashable, str]] = {}
        self._stays: dict[str, dict[str, Stay]] = {}
        """By room, then by worker."""
        self._left_at: OrderedDict[tuple[str, str], datetime] = OrderedDict()
        self.observers: list[Callable[[str], None]] = []
        """Callbacks that get each room in which this worker's stay has changed."""

    def enter(self, room: str, visitor: Hashable, person: str = ANYONE) -> None:
        self._visitors.setdefault(room, {})[visitor] = person
        self._count(room)

    def leave(self, room: str, visitor: Hashable) -> Span | None:
        """Returns how long the room was occupied on this worker, if this was its last visitor."""
        if visitor not in self._visitors.get(room, ()):
            return None
        since = self._stays[room][_HERE].since
        del self._visitors[room][visitor]
        self._count(room)
        return None if room in self._visitors else (since, self._clock.now())

    @contextmanager
    def visiting(self, room: str, person: str) -> Iterator[None]:
        self.enter(room, visit := object(), person)
        try:
            yield
        finally:
            self.leave(room, visit)

    def people(self, room: str) -> set[str]:
        return {person for stay in self._stays.get(room, {}).values() for person in stay.people}

    def people_in_all(self, prefix: str) -> set[str]:
        """Everyone in a room whose name has this prefix. It scans every room."""
        rooms = (room for room in self._stays if room.startswith(prefix))
        return {person for room in rooms for person in self.people(room)} - {ANYONE}

    def visitors(self, room: str) -> list[Hashable]:
        """Those on this worker, the earliest first."""
        return list(self._visitors.get(room, ()))

    def span(self, room: str) -> Span | None:
        """The period up to now in which the room has been occupied, or None if it is empty."""
        stays = self._stays.get(room)
        return (min(stay.since for stay in stays.values()), self._clock.now()) if stays else None

    def seen_lately(self, room: str, person: str = ANYONE) -> bool:
        self._forget_departures()
        return person in self.people(room) or (room, person) in self._left_at

    def own_stays(self, rooms: Iterable[str] | None) -> dict[str, Stay | None]:
        """This worker's stay in each of these rooms, or by default in all that it occupies."""
        rooms = self._visitors if rooms is None else rooms
        return {room: self._stays.get(room, {}).get(_HERE) for room in rooms}

    def learn(self, worker: str, stays: Mapping[str, Stay | None], *, whole: bool) -> None:
        """Applies another worker's report. With `whole`, it has left every room not listed."""
        known = [room for room, each in self._stays.items() if worker in each] if whole else []
        for room, stay in (dict.fromkeys(known) | dict(stays)).items():
            self._record(room, worker, stay)

    def _count(self, room: str) -> None:
        before = self._stays.get(room, {}).get(_HERE)
        people = frozenset(self._visitors[room].values())
        stay = Stay(before.since if before else self._clock.now(), people) if people else None
        if not people:
            del self._visitors[room]
        if stay != before:
            self._record(room, _HERE, stay)
            for observer in self.observers:
                observer(room)

    def _record(self, room: str, worker: str, stay: Stay | None) -> None:
        before = self.people(room)
        stays = self._stays.setdefault(room, {})
        if stay:
            stays[worker] = stay
        else:
            stays.pop(worker, None)
        if not stays:
            del self._stays[room]
        if (after := self.people(room)) != before:
            self._forget_departures()
            for person in before - after:
                self._left_at[room, person] = self._clock.now()
                self._left_at.move_to_end((room, person))
            self._bus.wake([topic(room)])

    def _forget_departures(self) -> None:
        since = self._clock.now() - REFRESH_GRACE
        while self._left_at and next(iter(self._left_at.values())) <= since:
            self._left_at.popitem(last=False)
