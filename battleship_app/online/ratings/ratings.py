"""Ratings by OpenSkill, on the scale that chess players know."""

from dataclasses import replace

from openskill.models import PlackettLuce
from sqlalchemy import Connection

from battleship_app.accounts import account_queries
from battleship_app.games import short_games
from battleship_app.games.match import Match
from battleship_app.games.protocol import Seat
from battleship_app.games.records import Rating
from battleship_app.online.ratings import rating_queries, standing_queries

UNRATED = Rating(points=1500, doubt=200)
SETTLED_DOUBT = 150
GAMES_TO_BE_RANKED = 10
"""Games, not doubt: that falls slowly for someone who always wins, or always loses."""

# With this beta, 400 points between settled players mean odds of about ten to one, as in Elo.
_MODEL = PlackettLuce(mu=UNRATED.points, sigma=UNRATED.doubt, beta=123, tau=3)


def is_provisional(rating: Rating) -> bool:
    return rating.doubt > SETTLED_DOUBT


def with_ratings(connection: Connection, match: Match) -> Match:
    """The new match with its players' ratings. It is unrated unless both have an account."""
    if not (match.rated and _both_have_accounts(connection, match)):
        return match._replace(rated=False)
    ladder = match.rulebook.ladder(match.options)
    one, two = (
        replace(
            each,
            rating=rating_queries.of(connection, each.person_id or "").get(ladder, [UNRATED])[0],
        )
        for each in match.players
    )
    return match._replace(
        players=(one, two), short_games_spent=_short_games_spent(connection, match)
    )


def with_new_ratings(match: Match) -> Match:
    """Adds the ratings after a match that has just ended.

    Nobody plays two online matches at once, so the ratings from its start are still current.
    """
    if not (match.rated and match.ending and match.ending.counts):
        return match
    if short_games.ended_unrated(match):
        return match
    teams = [[_MODEL.rating(*(player.rating or UNRATED))] for player in match.players]
    ranks = [float(seat is not match.ending.winner) for seat in Seat]  # equal for a draw
    one, two = (
        replace(player, new_rating=Rating(rated.mu, rated.sigma))
        for player, (rated,) in zip(match.players, _MODEL.rate(teams, ranks), strict=True)
    )
    return match._replace(players=(one, two))


def record(connection: Connection, match: Match) -> None:
    """Saves the new ratings of a match that has just ended, for the accounts that still exist."""
    for player in match.players:
        if not player.new_rating:
            continue
        if account := account_queries.find(connection, person_id=player.person_id or ""):
            ladder = match.rulebook.ladder(match.options)
            rating_queries.record_game(connection, account.person_id, ladder, player.new_rating)


def _short_games_spent(connection: Connection, match: Match) -> bool:
    """Settled at the start, so that what the Quit dialog says cannot expire in mid-game."""
    if match.played_at is None:
        return False
    one, other = match.people
    given_up = standing_queries.short_games(
        connection, one, other, match.played_at - short_games.PERIOD
    )
    return given_up >= short_games.MOST_RATED


def _both_have_accounts(connection: Connection, match: Match) -> bool:
    return all(account_queries.find(connection, person_id=each) for each in match.people)
