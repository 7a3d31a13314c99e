"""The word or two that a shot's result is shown with, in large letters."""

from typing import TypedDict

from battleship_app.games.battleship.waters import Result, Shot


class Callout(TypedDict):
    move: int
    """The number of the move that it tells of."""
    result: str
    """The best of the move's results."""
    word: str
    detail: str
    row: int
    """Where the shot with that result fell, so that the words can keep clear of it."""


NO_CALLOUT = Callout(move=0, result="", word="", detail="", row=0)

_RESULTS = list(Result)


def callout(move: int, shots: tuple[Shot, ...]) -> Callout:
    best = max(shots, key=lambda shot: _RESULTS.index(shot.result))
    hits = sum(shot.result is not Result.MISS for shot in shots)
    words = {
        Result.MISS: "Miss",
        Result.HIT: f"{hits} hits!" if hits > 1 else "Hit!",
        Result.SUNK: "Sunk!",
    }
    return Callout(
        move=move,
        result=best.result.value,
        word=words[best.result],
        detail=" and ".join(f"the {shot.sunk.name}" for shot in shots if shot.sunk),
        row=best.cell.row,
    )
