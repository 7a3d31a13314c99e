"""The rows of a contest's table, and the edits that bring a page's copy of them up to date.

The pages that shared a read of the table share this work too, through the caches.
"""

import json
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple, TypedDict

from battleship_app.contests.table.ranking import ContestStage, Standing, Table
from battleship_app.games.battleship.options import rules_of

NO_PLACE, BEING_SETTLED = 0, -1
_TABLES_CACHED = 16


class Row(NamedTuple):
    """It has no place, because one player's result can move the places of all the others."""

    id: str
    name: str
    total: int
    """All their shots, those of an unfinished fleet too."""
    shots: str
    """Empty if there is a `remark` instead."""
    remark: str
    skill: str
    fleets: str
    progress: int
    """The percentage of all the fleets' cells that they have hit."""


@dataclass(frozen=True)
class Rows:
    rows: tuple[Row, ...] = field(default=(), compare=False)
    places: tuple[int, ...] = field(default=(), compare=False)
    version: str = ""
    """A hash of the rows and places. Comparing it alone is enough."""


class RowEdits(TypedDict, total=False):
    """assets/scripts/contest_table.js applies them."""

    old_version: str
    """The version that they apply to. If it is empty, they apply to an empty table."""
    new_version: str
    splices: list[tuple[int, int, list[dict[str, object]]]]
    """Applied in order. Each is an index, how many rows to delete there, and rows to insert."""
    places: list[int]
    """One for each row. They are left out if they are as before."""


NO_ROWS = Rows()


@lru_cache(maxsize=_TABLES_CACHED)
def rows_of(table: Table) -> Rows:
    cells = rules_of(json.loads(table.contest.options)).fleet_cells
    fleets = table.contest.fleets
    is_closed = table.stage is ContestStage.CLOSED
    rows = tuple(_row(each, fleets, cells, is_closed) for each in table.standings)
    places = tuple(
        BEING_SETTLED if each.in_unsettled_tie else each.place or NO_PLACE
        for each in table.standings
    )
    return Rows(rows, places, f"{hash((rows, places)):x}")


@lru_cache(maxsize=_TABLES_CACHED)
def row_edits(before: Rows, after: Rows) -> RowEdits:
    changes = SequenceMatcher(None, before.rows, after.rows, autojunk=False).get_opcodes()
    splices = [
        (start, old_end - old_start, [row._asdict() for row in after.rows[start:end]])
        for kind, old_start, old_end, start, end in changes
        if kind != "equal"
    ]
    edits = RowEdits(old_version=before.version, new_version=after.version, splices=splices)
    if before.places != after.places:
        edits["places"] = list(after.places)
    return edits


def _row(standing: Standing, fleets: int, cells: int, is_closed: bool) -> Row:
    done = len(standing.finished)
    hunt = standing.under_way
    shots, skill = standing.shots, standing.skill
    so_far, hits = (hunt.shots, hunt.hits or 0) if hunt else (0, 0)
    row = Row(
        id=standing.entrant.id,
        name=standing.entrant.nickname,
        total=shots + so_far,
        shots=" + ".join(str(count) for count in (shots, so_far) if count) or "0",
        remark="",
        skill="" if skill is None else f"{skill}%",
        fleets=f"{done} of {fleets}" if fleets > 1 else "",
        progress=100 * (done * cells + hits) // (fleets * cells),
    )
    if not is_closed or done == fleets:
        return row
    # Their few shots would look like a better score than the winner's.
    return row._replace(shots="", remark="Unfinished" if row.total else "Did not play")
