"""What becomes of a player who gives up, goes away, or runs out of time."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from battleship_app.games.match import Match, Mode, Phase, WrongPhase
from battleship_app.games.protocol import Json, Seat
from battleship_app.games.records import (
    SILENCE_TO_CLAIM,
    SILENCE_TO_LAPSE,
    TIMEOUTS_TO_FORFEIT,
    EndReason,
    Move,
)

_NOT_GONE = "You can claim the win only while your opponent is gone, once their time has run out."
_TOO_SOON = f"You can claim the win once you have waited {SILENCE_TO_CLAIM.days} days for a move."


def both_have_moved(log: tuple[Move, ...]) -> bool:
    return any(move.seat is not log[0].seat for move in log)


def concede(match: Match, seat: Seat, reason: EndReason = EndReason.CONCEDED) -> Match:
    """Online, a match that is left before both have moved has no winner."""
    match.refuse_in_hunt("quit")
    if match.mode is Mode.ONLINE and not both_have_moved(match.log):
        quit_it = reason is EndReason.CONCEDED
        return match.finish(None, EndReason.ABORTED if quit_it else EndReason.NEVER_MOVED)
    return match.finish(seat.other, reason)


def end_placing(match: Match, set_ups: Sequence[Json]) -> Match:
    """Once the time for placing is up, each seat that is not ready is given its set-up."""
    if not match.clock_runs or match.seconds_left:
        return match
    for seat, setup in zip(Seat, set_ups, strict=True):
        if match.player(seat).setup is None:
            match = match.with_set_up(seat, setup)
    return match


def time_out(match: Match, rng: Random, is_away: bool) -> Match:
    """The match once the clock has moved. If no turn's time is up, unchanged.

    `is_away` says that the online player to move has no tab on the game.
    """
    if not match.clock_runs or match.seconds_left or match.game is None:
        return match
    seat = match.to_act
    if match.mode is Mode.ONLINE and (
        _forfeits(match, seat) or (is_away and not both_have_moved(match.log))
    ):
        return concede(match, seat, EndReason.TIMED_OUT)
    move = match.game.random_move(match.player(seat).draft, rng)
    if is_away:
        match = match._replace(gone=seat)
    return match.play(seat, move, by_clock=True)


def may_claim_win(match: Match, seat: Seat) -> bool:
    if match.at_own_pace:
        return match.phase(seat) is Phase.WAITING and _silence(match) >= SILENCE_TO_CLAIM
    return match.gone is seat.other and not match.ending


def claim_win(match: Match, seat: Seat) -> Match:
    match.require_unfinished()
    if not may_claim_win(match, seat):
        raise WrongPhase(_TOO_SOON if match.at_own_pace else _NOT_GONE)
    if match.at_own_pace and match.game:
        return match.finish(seat, EndReason.ABANDONED)
    return concede(match, seat.other, EndReason.ABANDONED)


def lapse(match: Match) -> Match:
    """The match with no result if it has been silent for too long, and otherwise unchanged."""
    is_due = match.at_own_pace and not match.ending and _silence(match) >= SILENCE_TO_LAPSE
    return match.finish(None, EndReason.LAPSED) if is_due else match


def come_back(match: Match, seat: Seat) -> Match:
    return match._replace(gone=None) if match.gone is seat and not match.ending else match


def _forfeits(match: Match, seat: Seat) -> bool:
    """Whether this timeout is one too many in a row, or the seat has never moved by itself."""
    timed_out = [move.by_clock for move in match.log if move.seat is seat]
    return all(timed_out[1 - TIMEOUTS_TO_FORFEIT :])


def _silence(match: Match) -> timedelta:
    return timedelta(seconds=match.timing.turn)
