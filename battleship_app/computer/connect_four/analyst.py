"""Finds Connect Four's mistakes, and gives its hints. It claims only what has been proved."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import partial
from typing import NamedTuple, TypedDict

from battleship_app.computer.connect_four.proofs import Prover, Values, best_column, blocks
from battleship_app.computer.protocol import Assessment, Task
from battleship_app.games.connect_four.rack import COLUMNS, Rack
from battleship_app.games.protocol import Json, Seat
from battleship_app.games.records import Move

STAGE = "discs"


class Fault(StrEnum):
    MISSED_WIN = "missed win"
    MISSED_FORCED_WIN = "missed forced win"
    DID_NOT_BLOCK = "did not block"
    GAVE_THE_PLACE_ABOVE = "gave the place above"
    ALLOWED_FORCED_WIN = "allowed forced win"


class Reading(TypedDict):
    """Of the position before one move."""

    values: Values
    line: list[str]
    """For a mistake: the columns of the win that was missed, or of the one that was allowed."""


class Advice(TypedDict):
    """For a hint."""

    discs: int
    """How many were in the rack."""
    values: Values
    must_block: bool


class Mistake(NamedTuple):
    number: int
    """Of its move, from 1."""
    seat: Seat
    fault: Fault
    before: Rack
    played: str
    reading: Reading

    @property
    def better(self) -> str:
        return best_column(self.reading["values"])

    @property
    def is_missed_win(self) -> bool:
        return self.fault in (Fault.MISSED_WIN, Fault.MISSED_FORCED_WIN)


def fault_of(rack: Rack, values: Values, column: str) -> Fault | None:
    """None if the column still wins within the depth, or if no other is proved to be better."""
    played, best = values[column], values[best_column(values)]
    if best > 0 and played <= 0:
        return Fault.MISSED_WIN if best == 1 else Fault.MISSED_FORCED_WIN
    if best < 0 or played >= 0:
        return None
    if played < -1:
        return Fault.ALLOWED_FORCED_WIN
    return Fault.DID_NOT_BLOCK if blocks(rack) else Fault.GAVE_THE_PLACE_ABOVE


def mistakes_in(rack: Rack, log: Sequence[Move], readings: Sequence[Reading]) -> list[Mistake]:
    """A disc that the clock dropped is nobody's mistake."""
    found = []
    for number, (move, reading) in enumerate(zip(log, readings, strict=True), start=1):
        before = rack.after(number - 1)
        if not move.by_clock and (fault := fault_of(before, reading["values"], move.notation)):
            found.append(Mistake(number, move.seat, fault, before, move.notation, reading))
    return found


class ConnectFourAnalyst:
    hint_follows_opponent = True

    def review(self, view: Rack) -> dict[str, list[Task]]:
        played = enumerate(COLUMNS[cell.column] for cell in view.drops)
        return {STAGE: [partial(_read, view.after(discs), column) for discs, column in played]}

    def is_slow(self, view: Rack) -> bool:
        return False

    def hint(self, view: Rack, seat: Seat) -> Task:
        return partial(_advise, view, seat)

    def nudge(self, view: Rack, seat: Seat) -> Task:
        return partial(_advise, view, seat)

    def assess(
        self, view: Rack, log: Sequence[Move], results: Mapping[str, list[Json]], seat: Seat
    ) -> Assessment:
        own = (each for each in mistakes_in(view, log, results[STAGE]) if each.seat is seat)
        return Assessment(mistakes=tuple(each.fault.value for each in own))


def _read(rack: Rack, column: str) -> Reading:
    prover = Prover()
    values = prover.values(rack)
    if not fault_of(rack, values, column):
        return Reading(values=values, line=[])
    could_win = values[best_column(values)] > 0
    return Reading(values=values, line=prover.best_play(rack if could_win else rack.play(column)))


def _advise(rack: Rack, seat: Seat) -> Advice:
    values = Prover().values(rack) if rack.to_move is seat else {}
    return Advice(discs=len(rack.drops), values=values, must_block=bool(blocks(rack)))
