"""Why a shot was worse than another, as facts about the position. docs/scoring.md lists them."""

from enum import StrEnum
from typing import NamedTuple

from battleship_app.computer.battleship.grades import Grade, Verdict
from battleship_app.computer.battleship.room import STEPS, Room, cells_under
from battleship_app.games.battleship.ships import Ship
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.cells import Cell


class Cause(StrEnum):
    """The values are stored in players' records."""

    NO_ROOM = "no room"
    OPEN_HIT = "open hit"
    NEEDED_ELSEWHERE = "needed elsewhere"
    WRONG_END = "wrong end"
    OFF_THE_LINE = "off the line"
    FOLLOW_UP = "follow-up"
    EDGE = "edge"
    CRAMPED = "cramped"
    INLAND = "inland"
    LONG_ODDS = "long odds"


class Reason(NamedTuple):
    cause: Cause
    cell: Cell
    area: frozenset[Cell] = frozenset()
    """Cells that are always outlined: a berth that is blocked, or a line of hits."""
    marked: tuple[Cell, ...] = ()
    """The hits that it is about, or what is in a ship's way."""
    places: tuple[Ship, ...] = ()
    """The berths that are outlined, if the rest of the fleet can lie beside them."""


def reason_for(verdict: Verdict, known: Chart) -> Reason:
    """For a shot that was not the best. `known` is the chart before it."""
    room, cell, better = Room(known), verdict.shot.cell, verdict.best_cell
    if not room.over(cell):
        return _no_room(room, cell)
    leads, better_leads = room.leads_to(cell), room.leads_to(better)
    if better_leads and not leads:
        hit = better_leads[0]
        return Reason(Cause.OPEN_HIT, cell, marked=(hit,), places=tuple(room.over(hit)))
    if verdict.grade is Grade.WASTED:
        hits = tuple(leads[:1])
        places = tuple(berth for hit in hits for berth in room.over(hit))
        return Reason(Cause.NEEDED_ELSEWHERE, cell, marked=hits, places=places)
    if leads:
        return _line_reason(room, cell, better) or _follow_up(room, cell, leads[0])
    return _search_reason(room, cell, better)


def _no_room(room: Room, cell: Cell) -> Reason:
    """Shows the berth that comes nearest to fitting."""
    berths = room.on_empty_grid(cell)
    nearest = sorted(berths, key=lambda berth: (len(room.in_the_way(berth)), len(berth.cells)))[:1]
    blocked = tuple(cell for berth in nearest for cell in sorted(room.in_the_way(berth)))
    return Reason(Cause.NO_ROOM, cell, cells_under(nearest), blocked)


def _line_reason(room: Room, cell: Cell, better: Cell) -> Reason | None:
    """For a shot next to a line of hits, when the better cell would have extended that line."""
    for down, right in STEPS:
        line, beyond = [], better.moved(down, right)
        while beyond in room.hits:
            line.append(beyond)
            beyond = beyond.moved(down, right)
        if len(line) < 2 or len({room.names[hit] for hit in line if hit in room.names}) > 1:
            continue
        ends = min(line), max(line)
        if cell == beyond:
            return Reason(Cause.WRONG_END, cell, frozenset(line), ends)
        if any(cell.steps_to(hit) == 1 for hit in line):
            return Reason(Cause.OFF_THE_LINE, cell, frozenset(line), ends)
    return None


def _follow_up(room: Room, cell: Cell, hit: Cell) -> Reason:
    across = [berth for berth in room.over(cell) if hit in berth.cells]
    return Reason(Cause.FOLLOW_UP, cell, marked=(hit,), places=tuple(across))


def _search_reason(room: Room, cell: Cell, better: Cell) -> Reason:
    berths, at_first = room.over(cell), room.on_empty_grid(cell)
    places = tuple(berths)
    size = room.rules.size
    if len(berths) >= len(room.over(better)):
        edge_is_better = on_edge(better, size) and not (on_edge(cell, size) or room.rules.touching)
        return Reason(Cause.INLAND if edge_is_better else Cause.LONG_ODDS, cell, places=places)
    if len(berths) == len(at_first) or (on_edge(cell, size) and not on_edge(better, size)):
        return Reason(Cause.EDGE, cell, places=places)
    blocked = sorted({each for berth in at_first for each in room.in_the_way(berth)})
    nearest = min(map(cell.steps_to, blocked))
    close = tuple(each for each in blocked if cell.steps_to(each) <= nearest + 1)
    return Reason(Cause.CRAMPED, cell, marked=close, places=places)


def on_edge(cell: Cell, size: int) -> bool:
    return not {0, size - 1}.isdisjoint(cell)
