"""Switching hints on or off, taking a nudge, and sharing a finished game's review."""

from battleship_app.games.match import Match, Mode, Phase, WrongPhase
from battleship_app.games.protocol import Seat
from battleship_app.games.records import Hints


def switch_hints(match: Match, seat: Seat, on: bool) -> Match:
    match.require_unfinished()
    if match.rated or not match.player(seat.other).computer_level:
        raise WrongPhase("Hints are only for games against the computer.")
    off = Hints.OFF if match.hints else Hints.NEVER
    hints = Hints.ON if on else off
    return match if hints is match.hints else match._replace(hints=hints)


def take_nudge(match: Match, seat: Seat) -> Match:
    """The game then counts as played with hints, though they stay switched off."""
    marked = switch_hints(match, seat, True)
    if match.phase(seat) is not Phase.TURN:
        raise WrongPhase("A hint is for your next move, so wait for your turn.")
    return match if match.hints else marked._replace(hints=Hints.OFF)


def share(match: Match, shared: bool) -> Match:
    require_finished(match)
    if match.mode is Mode.ONLINE:
        raise WrongPhase("An online game's review is open to anyone who has its link.")
    return match if shared == match.shared else match._replace(shared=shared)


def require_finished(match: Match) -> None:
    if not match.ending:
        raise WrongPhase("This game is not over yet. It can be reviewed once it is.")
    if match.mode is Mode.HUNT and not match.ending.winner:
        raise WrongPhase("This hunt was not finished, so it has no review.")
    if match.game is None:
        raise WrongPhase("This game ended before it began, so there is nothing to review.")
