"""A match in words: whose turn it is, and what just happened."""

from typing import TypedDict

from battleship_app.games.battleship.firing import Firing
from battleship_app.games.battleship.view import BattleView
from battleship_app.games.battleship.waters import Result, Shot
from battleship_app.games.match import Phase
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.games.records import Ending, EndReason, Offer
from battleship_app.games.timing import TIMEOUTS_TO_FORFEIT


class Phrase(TypedDict):
    text: str
    tone: str
    """A shot's result for the word that tells it, `name` for a player's, or nothing."""


Line = list[Phrase]


def called(view: MatchView, seat: Seat) -> str:
    return "You" if seat is view.viewer and not view.hot_seat else view.name_of(seat)


def headline(view: MatchView) -> Line:
    battle: BattleView = view.game
    name = Phrase(text=called(view, view.to_act), tone="name")
    match view.phase:
        case Phase.HANDOVER:
            return [_plain("Over to "), name]
        case Phase.WAITING:
            return [name, _plain(" is taking aim…" if view.begun else " is placing ships…")]
        case Phase.OVER if view.ending and not view.ending.winner:
            return [_plain("Game aborted")]
        case Phase.OVER:
            mine = view.to_act is view.viewer and not view.hot_seat
            return [name, _plain(" win!" if mine else " wins!")]
        case Phase.PLACING if not view.hot_seat:
            return [_plain("Place "), Phrase(text="your fleet", tone="name")]
        case Phase.PLACING:
            task = "place your fleet"
        case Phase.TURN if battle.firing is Firing.SALVO:
            task = "aim your salvo"
        case Phase.TURN:
            again = view.log and view.log[-1].seat is view.viewer
            task = "fire again" if again else "take your shot"
    if view.hot_seat:
        return [name, _plain(f", {task}")]
    return [Phrase(text="Your turn:", tone="name"), _plain(f" {task}")]


def page_title(view: MatchView) -> str:
    if view.offer == Offer(view.viewer.other):
        return f"Rematch? {view.name_of(view.viewer.other)} is asking"
    name = view.name_of(view.to_act)
    titles = {
        Phase.HANDOVER: f"{name} is next",
        Phase.PLACING: "Place your fleet",
        Phase.TURN: f"{name} to fire" if view.hot_seat else "Your turn",
        Phase.WAITING: f"{name}’s turn" if view.begun else f"{name} is placing",
    }
    return titles.get(view.phase) or "".join(part["text"] for part in headline(view))


def report(view: MatchView) -> list[Line]:
    """The latest shots. Where the opponent answers at once, the viewer's own stay on the page."""
    battle: BattleView = view.game
    me, other = view.viewer, view.viewer.other
    if view.ending and view.ending.reason is not EndReason.PLAYED_OUT:
        return [_why_it_ended(view, view.ending)]
    if not view.log:
        return [[_plain(_opening(view))]]
    if view.phase is Phase.HANDOVER:
        shooter = view.log[-1].seat
        return [_shots(view, shooter, battle.last_move_of(shooter))]
    mine, reply = battle.last_move_of(me), battle.shots_since_move_of(me)
    lines = [_shots(view, seat, shots) for seat, shots in ((me, mine), (other, reply)) if shots]
    if view.ending and view.online:
        return [lines[-1], _why_it_ended(view, view.ending)]
    return lines[-1:] if view.hot_seat else lines


def _why_it_ended(view: MatchView, ending: Ending) -> Line:
    if ending.reason is EndReason.NEVER_MOVED:
        return [_plain(f"{called(view, view.to_act)} did not fire in time, so it does not count.")]
    if ending.winner is None:
        return [_plain("It was left before both had fired, so it does not count.")]
    did = {
        EndReason.PLAYED_OUT: "lost every ship",
        EndReason.CONCEDED: "resigned" if view.online else "gave up",
        EndReason.TIMED_OUT: f"ran out of time {TIMEOUTS_TO_FORFEIT} times in a row",
    }
    return [_plain(f"{called(view, ending.winner.other)} {did[ending.reason]}.")]


def _opening(view: MatchView) -> str:
    battle: BattleView = view.game
    if view.phase is Phase.PLACING:
        apart = "Keep them a cell apart, corners too."
        return (
            f"Put every ship on the grid. {'They may touch.' if battle.rules.touching else apart}"
        )
    if not view.begun:
        return "Each fleet is placed in secret."
    return "You open fire." if view.phase is Phase.TURN else "The fleets are in position."


def _shots(view: MatchView, shooter: Seat, shots: tuple[Shot, ...]) -> Line:
    battle: BattleView = view.game
    to_owner = shooter is not view.viewer and view.phase is not Phase.HANDOVER
    afloat = battle.waters_of(view.viewer).afloat if to_owner and len(shots) == 1 else ()
    by_clock = next(move.by_clock for move in reversed(view.log) if move.seat is shooter)
    all_by_clock = by_clock and shots == battle.last_move_of(shooter)
    who = "Time ran out, so the clock" if all_by_clock else called(view, shooter)
    line: Line = []
    for shot in shots:
        lead = f"; {shot.cell}: " if line else f"{who} fired at {shot.cell}: "
        word = Phrase(text=shot.result.value, tone=shot.result.value)
        if shot.sunk:
            line += [_plain(f"{lead}{'your' if to_owner else 'the'} {shot.sunk.name} is "), word]
        else:
            line += [_plain(f"{lead}a "), word]
        if shot.result is Result.HIT:
            line += [_plain(f" on your {ship.name}") for ship in afloat if shot.cell in ship.cells]
    return [*line, _plain(", when time ran out." if by_clock and not all_by_clock else ".")]


def _plain(text: str) -> Phrase:
    return Phrase(text=text, tone="")
