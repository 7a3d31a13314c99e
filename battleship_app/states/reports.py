"""What just happened, in words."""

from typing import TypedDict

from battleship_app.games.battleship.battle import BattleView
from battleship_app.games.battleship.waters import Result, Shot
from battleship_app.games.match import MatchView, Phase


class Phrase(TypedDict):
    text: str
    tone: str
    """A shot's result, for the one word that tells it."""


def report(view: MatchView) -> list[Phrase]:
    """The last shot, as told to whoever is looking at this phase."""
    battle: BattleView = view.game
    shooter = view.seat if view.phase is Phase.OVER else view.seat.other
    chart = battle.waters_of(shooter.other)
    if not view.moves:
        opening = (
            "The fleets are in position." if view.phase is Phase.HANDOVER else "You open fire."
        )
        return [_plain(opening)]
    shot = chart.shots[-1]
    struck = next((ship.name for ship in chart.afloat if shot.cell in ship.cells), None)
    return [
        _plain(f"{view.names[shooter.index]} fired at {shot.cell}: "),
        *_result(shot, struck, to_owner=view.phase is Phase.TURN),
        _plain("."),
    ]


def round_number(view: MatchView) -> int:
    return (view.moves + 1) // 2 if view.phase is Phase.OVER else view.moves // 2 + 1


def _result(shot: Shot, struck: str | None, *, to_owner: bool) -> list[Phrase]:
    word = Phrase(text=shot.result.value, tone=shot.result.value)
    if shot.sunk:
        return [_plain(f"{'your' if to_owner else 'the'} {shot.sunk.name} is "), word]
    if shot.result is Result.HIT and to_owner:
        return [_plain("a "), word, _plain(f" on your {struck}")]
    return [_plain("a "), word]


def _plain(text: str) -> Phrase:
    return Phrase(text=text, tone="")
