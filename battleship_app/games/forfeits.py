"""What becomes of a player who gives up, or whose time runs out."""

from random import Random

from battleship_app.games.match import Match
from battleship_app.games.protocol import Seat
from battleship_app.games.records import EndReason, Move
from battleship_app.games.timing import TIMEOUTS_TO_FORFEIT


def both_have_moved(log: tuple[Move, ...]) -> bool:
    return any(move.seat is not log[0].seat for move in log)


def concede(match: Match, seat: Seat, reason: EndReason = EndReason.CONCEDED) -> Match:
    """Online, a match that is left before both have moved has no winner."""
    match.refuse_in_hunt("quit")
    if match.is_online and not both_have_moved(match.log):
        quit_it = reason is EndReason.CONCEDED
        return match.finish(None, EndReason.ABORTED if quit_it else EndReason.NEVER_MOVED)
    return match.finish(seat.other, reason)


def time_out(match: Match, rng: Random) -> Match:
    """The match once the clock has acted. If nobody's time is up, unchanged."""
    if not match.clock_runs or match.seconds_left:
        return match
    if match.game is None:
        for seat in Seat:
            if (player := match.player(seat)).setup is None:
                setup = match.rulebook.set_up(match.options, rng, player.draft)
                match = match.with_set_up(seat, setup)
        return match
    seat = match.to_act
    if match.is_online and _has_gone(match, seat):
        return concede(match, seat, EndReason.TIMED_OUT)
    return match.play(seat, match.game.random_move(match.player(seat).draft, rng), by_clock=True)


def _has_gone(match: Match, seat: Seat) -> bool:
    """True on the last timeout of a run, and on one before the seat's first move."""
    timed_out = [move.by_clock for move in match.log if move.seat is seat]
    return all(timed_out[1 - TIMEOUTS_TO_FORFEIT :])
