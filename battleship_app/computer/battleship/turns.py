"""A finished game's moves, each with what its shooter knew and how its shots are graded."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from battleship_app.computer.battleship.grades import Reading, Verdict, judge
from battleship_app.games.battleship.firing import Volley
from battleship_app.games.battleship.view import BattleView
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.protocol import Seat
from battleship_app.games.records import Move


class Turn(NamedTuple):
    number: int
    volley: Volley
    known: Chart
    by_clock: bool
    reading: Reading | None
    verdicts: list[Verdict]
    """Empty for the clock's shots, and until the odds are computed."""


def as_they_knew_it(view: BattleView) -> Iterator[tuple[Volley, Chart]]:
    """Each move, with the enemy's waters as its shooter knew them just before."""
    fired = dict.fromkeys(Seat, 0)
    for volley in view.volleys:
        yield volley, view.waters_of(volley.seat.other).after(fired[volley.seat])
        fired[volley.seat] += len(volley.shots)


def turns_of(
    battle: BattleView, log: Sequence[Move], readings: Sequence[Reading] | None
) -> list[Turn]:
    turns = []
    for index, (volley, known) in enumerate(as_they_knew_it(battle)):
        reading, by_clock = readings[index] if readings else None, log[index].by_clock
        verdicts = judge(battle.rules, volley.shots, reading) if reading and not by_clock else []
        turns.append(Turn(index + 1, volley, known, by_clock, reading, verdicts))
    return turns


def verdicts_of(turns: Sequence[Turn], seat: Seat) -> list[Verdict]:
    return [verdict for turn in turns if turn.volley.seat is seat for verdict in turn.verdicts]
