"""The rule against farming ratings: two players may give up only a few short games a day."""

from datetime import timedelta

from battleship_app.games.match import Match
from battleship_app.games.records import EndReason

MOVES_EACH = 5
MOST_MOVES = 2 * MOVES_EACH
MOST_RATED = 2
PERIOD = timedelta(days=1)
GIVEN_UP = (EndReason.CONCEDED, EndReason.TIMED_OUT, EndReason.ABANDONED)


def giving_up_is_unrated(match: Match) -> bool:
    return match.short_games_spent and len(match.log) <= MOST_MOVES


def ended_unrated(match: Match) -> bool:
    return bool(match.ending and match.ending.reason in GIVEN_UP) and giving_up_is_unrated(match)
