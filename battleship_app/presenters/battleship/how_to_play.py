"""The rules, short enough to read before the first shot."""

from battleship_app.games.battleship.firing import SALVO_SHOTS, Firing
from battleship_app.games.battleship.view import BattleView
from battleship_app.games.match_view import MatchView

_FIRING = {
    Firing.SINGLE: "Take turns to fire: pick a cell in the enemy waters.",
    Firing.SALVO: f"Take turns to aim at {SALVO_SHOTS} cells in the enemy waters, then press Fire. "
    "Pick a cell again to take it back.",
    Firing.STREAK: "Take turns to fire: pick a cell in the enemy waters. A hit lets you go again.",
}

_GOAL = "A ship goes down once each of its cells is struck. Sink the whole fleet to win."

THE_BASICS = ["Each side has a hidden fleet.", _FIRING[Firing.SINGLE], _GOAL]

WAYS = {
    "handover": "Between turns both fleets are hidden, so you can swap seats.",
    "together": "Each of you fires at the grid with your name. No fleet shows, so both can watch.",
    "computer": "The computer sees no more than you do. Nudge helps with one shot, and Hints "
    "shows each cell’s chance of a ship. Either marks the game as played with hints.",
}


_HUNT = [
    "One fleet is hidden, the same for everyone. Ships may touch.",
    "Pick a cell to fire at it. Nobody fires back.",
    "A ship goes down once each of its cells is struck. Sink them all in as few shots as you can.",
    "You have one try, with no hints. You can leave, and go on later.",
]


def how_to_play(view: MatchView[BattleView]) -> list[str]:
    if view.is_hunt:
        return _HUNT
    battle = view.game
    apart = "Ships keep a cell apart, so the shaded water round a sunk one is empty."
    way = "together" if view.side_by_side else "handover" if view.hot_seat else "computer"
    return [
        f"Each side has a hidden fleet. {'Ships may touch.' if battle.rules.touching else apart}",
        _FIRING[battle.firing],
        _GOAL,
        *[WAYS[way]] * (not view.online),
    ]
