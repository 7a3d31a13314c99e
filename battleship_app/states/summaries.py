"""A match in a few words: its mode, its rules, and how far it has come."""

from battleship_app.games.battleship.firing import SALVO_SHOTS, Firing
from battleship_app.games.battleship.view import BattleView
from battleship_app.games.forfeits import both_have_moved
from battleship_app.games.match import Phase
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.games.records import Rating
from battleship_app.services.ratings import is_provisional
from battleship_app.states.reports import called

_FIRING = {
    Firing.SINGLE: "Take turns to fire: click a cell in the enemy waters, or use the arrow keys "
    "and Enter.",
    Firing.SALVO: f"Take turns to aim at {SALVO_SHOTS} cells in the enemy waters, then press Fire. "
    "Click a cell again to take it back.",
    Firing.STREAK: "Take turns to fire: click a cell in the enemy waters. A hit lets you go again.",
}


_GOAL = "A ship goes down once each of its cells is struck. Sink the whole fleet to win."

THE_BASICS = [
    "Each side has a hidden fleet.",
    "Take turns to fire at the enemy waters, by mouse or with the arrow keys and Enter.",
    _GOAL,
    "With two at one screen, both fleets are hidden between turns, so you can swap seats.",
]


def how_to_play(view: MatchView) -> list[str]:
    battle: BattleView = view.game
    apart = "Ships keep a cell apart, so the shaded water round a sunk one is empty."
    return [
        f"Each side has a hidden fleet. {'Ships may touch.' if battle.rules.touching else apart}",
        _FIRING[battle.firing],
        _GOAL,
        *["Between turns both fleets are hidden, so you can swap seats."] * view.hot_seat,
    ]


def title(view: MatchView) -> str:
    return view.name or f"{called(view, Seat.ONE)} against {called(view, Seat.TWO)}"


def mode(view: MatchView) -> str:
    if view.online:
        return terms(view.game, "online", "rated" if view.ratings[0][0] else "unrated")
    against = f"against {view.name_of(view.viewer.other)}"
    return terms(view.game, "two players" if view.hot_seat else against)


def terms(battle: BattleView, *more: str) -> str:
    parts = (
        battle.rules.title,
        "" if battle.firing is Firing.SINGLE else battle.firing.value,
        "" if battle.rules.touching else "no touching",
        *more,
    )
    return " · ".join(filter(None, parts))


def quitting(view: MatchView) -> str:
    me, winner = view.name_of(view.viewer), view.name_of(view.viewer.other)
    if not view.online:
        giver = f"{me} gives up" if view.hot_seat else "You give up"
        return f"{giver}, and {winner} wins. To go on later, save it instead."
    if both_have_moved(view.log):
        return f"You resign, and {winner} wins."
    return "You have not both fired yet, so the game is aborted and does not count."


def rating_text(rating: Rating) -> str:
    return f"{rating.points:.0f}{'?' * is_provisional(rating)}"


def progress(view: MatchView) -> str:
    battle: BattleView = view.game
    if not view.begun:
        return "Placing ships"
    afloat = " – ".join(str(chart.ships_left) for chart in battle.charts)
    mine = view.phase is Phase.TURN
    whose = "Your turn" if mine else f"{view.name_of(view.to_act)} next"
    return f"Round {battle.round} · {whose} · {afloat} afloat"
