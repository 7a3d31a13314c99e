"""The rule against farming ratings: two players may give up only a few short games a day."""

from datetime import timedelta
from typing import Protocol, runtime_checkable

from battleship_app.games.match import Match
from battleship_app.games.protocol import Seat
from battleship_app.games.records import EndReason

MOVES_EACH = 5
MOST_MOVES = 2 * MOVES_EACH
MOST_RATED = 2
PERIOD = timedelta(days=1)
GIVEN_UP = (EndReason.CONCEDED, EndReason.TIMED_OUT)


@runtime_checkable
class DecidedEarly(Protocol):
    """A game that can be lost within MOVES_EACH moves."""

    def is_lost(self, seat: Seat) -> bool:
        """Whether the seat will soon lose, whatever it plays."""
        ...


def giving_up_is_unrated(match: Match, seat: Seat) -> bool:
    """False in a position that is lost anyway, so that the rule is no way out of a defeat."""
    if not match.short_games_spent or len(match.log) > MOST_MOVES:
        return False
    return not (isinstance(match.game, DecidedEarly) and match.game.is_lost(seat))


def ended_unrated(match: Match) -> bool:
    ending = match.ending
    if not (ending and ending.winner and ending.reason in GIVEN_UP):
        return False
    return giving_up_is_unrated(match, ending.winner.other)
