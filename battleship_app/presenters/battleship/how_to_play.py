"""The rules, short enough to read before the first shot."""

from battleship_app.games.battleship.firing import SALVO_SHOTS, Firing
from battleship_app.games.battleship.view import BattleView
from battleship_app.games.match_view import MatchView

_FIRING = {
    Firing.SINGLE: "Take turns to fire: click a cell in the enemy waters, or use the arrow keys "
    "and Enter.",
    Firing.SALVO: f"Take turns to aim at {SALVO_SHOTS} cells in the enemy waters, then press Fire. "
    "Click a cell again to take it back.",
    Firing.STREAK: "Take turns to fire: click a cell in the enemy waters. A hit lets you go again.",
}


_GOAL = "A ship goes down once each of its cells is struck. Sink the whole fleet to win."

_HINTS = "Hints shows each cell’s chance of a ship, and marks the game as played with hints."

THE_BASICS = [
    "Each side has a hidden fleet.",
    "Take turns to fire at the enemy waters, by mouse or with the arrow keys and Enter.",
    _GOAL,
    "With two at one screen, both fleets are hidden between turns, so you can swap seats.",
]


def how_to_play(view: MatchView[BattleView]) -> list[str]:
    battle = view.game
    apart = "Ships keep a cell apart, so the shaded water round a sunk one is empty."
    return [
        f"Each side has a hidden fleet. {'Ships may touch.' if battle.rules.touching else apart}",
        _FIRING[battle.firing],
        _GOAL,
        *["Between turns both fleets are hidden, so you can swap seats."] * view.hot_seat,
        *[_HINTS] * (not view.hot_seat and not view.online),
    ]
