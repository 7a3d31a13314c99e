"""What a player's own screen says of the table: their nearest rivals, and at last their place."""

from typing import TypedDict

from battleship_app.contests.table.events import EventLine, latest_event
from battleship_app.contests.table.ranking import ContestStage, Standing, Table
from battleship_app.contests.table.table_rows import rows_of
from battleship_app.web.rich_text import counted, ordinal

ROWS_SHOWN = 3


class FinalResult(TypedDict, total=False):
    """Empty until the contest has closed."""

    place: int
    """Left out while ties are being settled, and for someone who finished no fleet."""
    title: str
    detail: str


class RivalRow(TypedDict):
    name: str
    progress: int
    shots: int
    is_own: bool


class Rivals(TypedDict, total=False):
    rows: list[RivalRow]
    """The player, between those just ahead and just behind."""
    event: EventLine


def rivals(table: Table, position: int) -> Rivals:
    rows = rows_of(table).rows
    first = max(0, min(position - 1, len(rows) - ROWS_SHOWN))
    return Rivals(
        rows=[
            RivalRow(
                name=row.name, progress=row.progress, shots=row.total, is_own=index == position
            )
            for index, row in enumerate(rows[first : first + ROWS_SHOWN], first)
        ],
        event=latest_event(table, but_for=table.standings[position]),
    )


def final_result(table: Table, own: Standing) -> FinalResult:
    if table.stage is not ContestStage.CLOSED:
        return FinalResult()
    if not own.finished:
        return FinalResult(title="No place", detail="No fleet was finished in time.")
    if not (table.is_final and own.place):
        return FinalResult(title="Closed", detail="Ties are being settled.")
    place = f"{ordinal(own.place)} of {len(table.standings)}"
    if own.place == 1:
        return FinalResult(place=1, title="You win!", detail=f"{place} · {score(table, own)}")
    return FinalResult(place=own.place, title=place, detail=score(table, own))


def score(table: Table, standing: Standing) -> str:
    shots, done = counted(standing.shots, "shot"), len(standing.finished)
    return shots if done == table.contest.fleets else f"{shots} for {counted(done, 'fleet')}"
