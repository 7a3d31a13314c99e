"""The word or two that a shot's result is shown with, in large letters."""

from collections import Counter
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
    sound: str


NO_CALLOUT = Callout(move=0, result="", word="", detail="", row=0, sound="")

_RESULTS = list(Result)


def callout(move: int, shots: tuple[Shot, ...], own: bool = False) -> Callout:
    """`own` is for shots at the viewer's own fleet, which are bad news."""
    best = max(shots, key=lambda shot: _RESULTS.index(shot.result))
    hits = sum(shot.result is not Result.MISS for shot in shots)
    words = {
        Result.MISS: "Miss",
        Result.HIT: f"{hits} hits!" if hits > 1 else "Hit!",
        Result.SUNK: "Lost!" if own else "Sunk!",
    }
    wrecks = Counter(shot.sunk.name for shot in shots if shot.sunk)
    detail = " and ".join(
        f"{count} {name}s" if count > 1 else f"{'your' if own else 'the'} {name}"
        for name, count in wrecks.items()
    )
    if len(wrecks) > 2:
        detail = f"{wrecks.total()} ships"
    elif not wrecks and len(struck := {shot.named for shot in shots if shot.named}) == 1:
        detail = f"{'your' if own else 'the'} {min(struck)}"
    return Callout(
        move=move,
        result=best.result.value,
        word=words[best.result],
        detail=detail or ("at your fleet" if own else ""),
        row=best.cell.row,
        sound="lost" if own and wrecks else best.result.value,
    )
