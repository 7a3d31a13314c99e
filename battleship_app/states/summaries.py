"""A match in a few words: its mode, its rules, and how far it has come."""

from battleship_app.games.battleship.firing import SALVO_SHOTS, Firing
from battleship_app.games.battleship.view import BattleView
from battleship_app.games.match import Phase
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.states.reports import called

_FIRING = {
    Firing.SINGLE: "Take turns to fire: click a cell in the enemy waters, or use the arrow keys "
    "and Enter.",
    Firing.SALVO: f"Take turns to aim at {SALVO_SHOTS} cells in the enemy waters, then press Fire. "
    "Click a cell again to take it back.",
    Firing.STREAK: "Take turns to fire: click a cell in the enemy waters. A hit lets you go again.",
}


def how_to_play(
    firing: Firing = Firing.SINGLE, *, touching: bool = True, hot_seat: bool = True
) -> list[str]:
    spacing = "Ships may touch." if touching else "Ships keep a cell apart, corners too."
    return [
        f"Each side has a hidden fleet. {spacing}",
        _FIRING[firing],
        "A ship goes down once each of its cells is struck. Sink the whole fleet to win.",
        *["Between turns both fleets are hidden, so you can swap seats."] * hot_seat,
    ]


def title(view: MatchView) -> str:
    return view.name or f"{called(view, Seat.ONE)} against {called(view, Seat.TWO)}"


def mode(view: MatchView) -> str:
    battle: BattleView = view.game
    parts = (
        battle.rules.title,
        "two players" if view.hot_seat else f"against {view.name_of(view.viewer.other)}",
        "" if battle.firing is Firing.SINGLE else battle.firing.value,
        "" if battle.rules.touching else "no touching",
    )
    return " · ".join(filter(None, parts))


def progress(view: MatchView) -> str:
    battle: BattleView = view.game
    if not view.begun:
        return "Placing ships"
    afloat = " – ".join(str(chart.ships_left) for chart in battle.charts)
    mine = view.phase is Phase.TURN
    whose = "Your turn" if mine else f"{view.name_of(view.to_act)} next"
    return f"Round {battle.round} · {whose} · {afloat} afloat"
