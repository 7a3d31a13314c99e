"""Why a shot was costly, in words. No sentence names the better cell, which would spoil a retry."""

from battleship_app.coach.protocol import MistakeKind
from battleship_app.computer.battleship.reasons import Cause, Reason, on_edge
from battleship_app.computer.battleship.room import Room
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.cells import Cell
from battleship_app.web.rich_text import counted

_NO_ROOM = MistakeKind(
    "Firing where no ship can be", "Before you fire, check that a ship still fits there."
)
_FOLLOW_UP = MistakeKind(
    "Going the wrong way after a hit",
    "After a hit, try the side that has the most room.",
)
MISTAKE_KINDS: dict[str, MistakeKind] = {
    Cause.NO_ROOM: _NO_ROOM,
    Cause.NEEDED_ELSEWHERE: _NO_ROOM,
    Cause.OPEN_HIT: MistakeKind(
        "Leaving a ship that you have hit", "Keep firing around a hit until its ship sinks."
    ),
    Cause.WRONG_END: MistakeKind("The wrong end of a line", "Go on at the end that has more room."),
    Cause.OFF_THE_LINE: _FOLLOW_UP,
    Cause.FOLLOW_UP: _FOLLOW_UP,
    Cause.EDGE: MistakeKind(
        "Searching the edge too soon",
        "More ships fit in the middle, so look there first.",
    ),
    Cause.CRAMPED: MistakeKind(
        "Searching where there is little room",
        "Look in the biggest empty area first.",
    ),
    Cause.INLAND: MistakeKind(
        "Forgetting the edge",
        "When ships may not touch, they are often on the edge.",
    ),
    Cause.LONG_ODDS: MistakeKind(
        "Forgetting the other ships",
        "A ship is more likely where it leaves room for the others.",
    ),
}


def in_words(reason: Reason, known: Chart) -> str:
    """The reason in one short sentence. The marks on the grid show the rest."""
    cell = reason.cell
    match reason.cause:
        case Cause.NO_ROOM:
            return f"No ship could fit at {cell}."
        case Cause.NEEDED_ELSEWHERE:
            return f"No ship could be at {cell}."
        case Cause.OPEN_HIT:
            return f"The ship hit at {reason.marked[0]} could not reach {cell}."
        case Cause.WRONG_END:
            return f"{cell} was the wrong end of the line of hits."
        case Cause.OFF_THE_LINE:
            return f"{cell} was not in line with the hits."
        case Cause.FOLLOW_UP:
            return f"{cell} was not the best way to follow the hit at {reason.marked[0]}."
        case Cause.EDGE:
            where = "on" if on_edge(cell, known.rules.size) else "near"
            return f"{cell} was {where} the edge, where fewer ships fit."
        case Cause.CRAMPED:
            return f"Earlier shots left ships less room at {cell}."
        case Cause.INLAND:
            return f"The edge was a better place than {cell}."
        case Cause.LONG_ODDS:
            return f"Other cells had a better chance than {cell}."


def why_best(cell: Cell, known: Chart) -> str:
    room = Room(known)
    if leads := room.leads_to(cell):
        return f"The ship hit at {leads[0]} could reach it."
    return f"Ships could lie there in {counted(len(room.over(cell)), 'way')}."
