"""Why a shot was costly, in words. No sentence names the better cell, which would spoil a retry."""

from collections.abc import Sequence

from battleship_app.coach.protocol import MistakeKind
from battleship_app.computer.battleship.reasons import Cause, Reason, on_edge
from battleship_app.computer.battleship.room import Room
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.cells import Cell

_NO_ROOM = MistakeKind(
    "Firing where no ship can be", "Before a shot, picture a ship that is still afloat lying on it."
)
_FOLLOW_UP = MistakeKind(
    "Following up a hit the unlikely way",
    "Go on from a hit to the side with the most room for the ships that are left.",
)
MISTAKE_KINDS: dict[str, MistakeKind] = {
    Cause.NO_ROOM: _NO_ROOM,
    Cause.NEEDED_ELSEWHERE: _NO_ROOM,
    Cause.OPEN_HIT: MistakeKind(
        "Leaving a hit open", "The cells round a hit are the likeliest. Stay until its ship sinks."
    ),
    Cause.WRONG_END: MistakeKind(
        "The wrong end of a line", "Extend a line of hits at the end that has more room."
    ),
    Cause.OFF_THE_LINE: _FOLLOW_UP,
    Cause.FOLLOW_UP: _FOLLOW_UP,
    Cause.EDGE: MistakeKind(
        "Searching the edge too soon",
        "Few ships fit across an edge cell. Search the open water in the middle first.",
    ),
    Cause.CRAMPED: MistakeKind(
        "Searching where there is little room",
        "Search the widest stretch of open water first, away from misses and wrecks.",
    ),
    Cause.INLAND: MistakeKind(
        "Neglecting the edge",
        "When ships may not touch, the edge is often the likeliest place. Search along it too.",
    ),
    Cause.LONG_ODDS: MistakeKind(
        "Overlooking the rest of the fleet",
        "A ship is likelier where it leaves the other ships plenty of room.",
    ),
}


def in_words(reason: Reason, known: Chart) -> str:
    cell, marked = reason.cell, reason.marked
    ways = f"the ships afloat fit there in {_ways(reason.ways[0])}, against {reason.ways[1]}"
    match reason.cause:
        case Cause.NO_ROOM:
            return f"No ship afloat fits at {cell}{_lacking(reason, known)}."
        case Cause.OPEN_HIT:
            return f"The hit at {marked[0]} was left open: its ship cannot reach {cell}."
        case Cause.NEEDED_ELSEWHERE:
            return (
                f"No ship can be at {cell}: with {_listed(reason.ships, 'or')} there, "
                "the fleet could not fit the shots so far."
            )
        case Cause.WRONG_END:
            return f"{cell} is the wrong end of the line of hits from {marked[0]} to {marked[1]}."
        case Cause.OFF_THE_LINE:
            return (
                f"{cell} is off the line of hits from {marked[0]} to {marked[1]}, "
                "which was likelier to go on."
            )
        case Cause.FOLLOW_UP:
            only = f": only {_listed(reason.ships, 'or')} can cover both" if reason.ships else ""
            return f"{cell} is a less likely way to follow up the hit at {marked[0]}{only}."
        case Cause.EDGE:
            where = "on" if on_edge(cell, known.rules.size) else "near"
            return f"{cell} is {where} the edge: {ways} in more open water."
        case Cause.CRAMPED:
            return f"Earlier shots crowd {cell}: {ways} in more open water."
        case Cause.INLAND:
            return (
                f"The edge was likelier than {cell}: ships may not touch, "
                "and one that lies along the edge keeps less water from the others."
            )
        case Cause.LONG_ODDS:
            return f"A ship fits at {cell}, but fewer layouts of the whole fleet put one there."


def why_best(cell: Cell, known: Chart) -> str:
    room = Room(known)
    if leads := room.leads_to(cell):
        return f"It follows up the hit at {leads[0]}."
    return f"The ships afloat fit there in {_ways(len(room.over(cell)))}."


def _lacking(reason: Reason, known: Chart) -> str:
    if not reason.marked:
        return f": the edge leaves no room for {_listed(reason.ships, 'or')}"
    first, *others = reason.ships
    needed = " and ".join(map(str, reason.marked))
    clear = "" if known.rules.touching else " clear"
    worse = f", and {_listed(others, 'and')} cannot fit either" if 0 < len(others) < 3 else ""
    return f": the {first} would have needed {needed}{clear}{worse}"


def _ways(count: int) -> str:
    return "1 way" if count == 1 else f"{count} ways"


def _listed(ships: Sequence[str], conjunction: str) -> str:
    *most, last = (f"the {name}" for name in ships)
    return f"{', '.join(most)} {conjunction} {last}" if most else last
