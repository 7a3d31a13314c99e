"""The rules, short enough to read before the first shot."""

from battleship_app.games.battleship.battle import BattleView
from battleship_app.games.battleship.firing import SALVO_SHOTS, Firing
from battleship_app.games.battleship.options import head_start_of
from battleship_app.games.match import Mode
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat

_FIRING = {
    Firing.SINGLE: "Take turns to fire: pick a cell in the enemy waters.",
    Firing.SALVO: f"Take turns to aim at {SALVO_SHOTS} cells in the enemy waters, then press Fire. "
    "Pick a cell again to take it back.",
    Firing.STREAK: "Take turns to fire: pick a cell in the enemy waters. A hit lets you go again.",
    Firing.AFLOAT: "Take turns to aim at one cell for each of your ships afloat, then press Fire. "
    "Pick a cell again to take it back.",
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
    "Pick a cell to fire at it. Nobody fires back.",
    "A ship goes down once each of its cells is struck. Sink them all in as few shots as you can.",
    "You have one try, with no hints. You can leave, and go on later.",
]


def how_to_play(view: MatchView[BattleView]) -> list[str]:
    battle, head_start = view.game, head_start_of(view.options)
    apart = "Ships keep a cell apart, so the shaded water round a sunk one is empty."
    touching = "Ships may touch." if battle.rules.touching else apart
    named = " A hit gives the ship’s name." * battle.rules.named_hits
    free = f" {view.name_of(Seat.ONE)} begins with {head_start} free shots." * bool(head_start)
    if view.mode is Mode.HUNT:
        return [f"One fleet is hidden, the same for everyone. {touching}{named}", *_HUNT]
    way = (
        "together"
        if view.side_by_side
        else "handover"
        if view.mode is Mode.HOT_SEAT
        else "computer"
    )
    return [
        f"Each side has a hidden fleet. {touching}{named}",
        _FIRING[battle.firing] + free,
        _GOAL,
        *[WAYS[way]] * (view.mode is not Mode.ONLINE),
    ]
