"""What must be true of the database after the fault run."""

from collections import defaultdict

from sqlalchemy import Connection, text

from battleship_app.games.match import Match
from battleship_app.games.protocol import Seat
from battleship_app.games.records import EndReason
from battleship_app.games.short_games import ended_unrated
from battleship_app.online.ratings import rating_queries
from battleship_app.online.ratings.ratings import UNRATED
from battleship_app.play.match import match_queries
from tests.hosting.player import Player


def unfinished(db: Connection) -> list[str]:
    return list(db.scalars(text("SELECT id FROM match WHERE end_reason IS NULL")))


def totals(db: Connection) -> dict[str, int]:
    counts = {"games": "match", "rated_games": "match WHERE rated", "moves": "move"}
    return {name: db.scalar(text(f"SELECT count(*) FROM {of}")) for name, of in counts.items()}


def findings(db: Connection, players: list[Player]) -> list[str]:
    wrong = [f"{match_id} is stuck" for match_id in unfinished(db)]
    people, games = set(db.scalars(text("SELECT id FROM person"))), {}
    for match_id in db.scalars(text("SELECT id FROM match ORDER BY created_at")).all():
        try:
            games[match_id] = match = match_queries.load(db, match_id, people)
        except match_queries.DamagedGame:
            wrong.append(f"{match_id} does not replay")
            continue
        if len({move[:2] for move in match.log}) < len(match.log):
            wrong.append(f"{match_id} has a move twice")
        on_time = match.ending and match.ending.reason in (
            EndReason.TIMED_OUT,
            EndReason.NEVER_MOVED,
        )
        if on_time or any(move.by_clock for move in match.log):
            wrong.append(f"a clock ran out in {match_id}")
    for match_id, moves, boards in set().union(*(player.shown for player in players)):
        log = games[match_id].log[:moves] if match_id in games else ()
        saved = {frozenset(move.notation for move in log if move.seat is seat) for seat in Seat}
        if len(log) < moves or not boards <= saved:
            wrong.append(f"move {moves} of {match_id} was shown, but is not saved")
    for (match_id, step, cell), done in (told for each in players for told in each.told.items()):
        if done != ([move.notation for move in games[match_id].log[step : step + 1]] == [cell]):
            wrong.append(f"the answer to {cell} in {match_id} was not true")
    return wrong + _ratings_astray(db, [match for match in games.values() if match.rated])


def _ratings_astray(db: Connection, rated: list[Match]) -> list[str]:
    """Each game starts from the rating that the last one left, and the account has the last."""
    wrong, standing = [], defaultdict(lambda: (UNRATED, 0))
    for match in rated:
        for player in match.players:
            rating, played = standing[player.person_id]
            decided = bool(match.ending and match.ending.winner) and not ended_unrated(match)
            if player.rating != rating or bool(player.new_rating) != decided:
                wrong.append(f"a rating in {match.id} does not follow from the game before")
            standing[player.person_id] = player.new_rating or rating, played + decided
    for account_id, expected in standing.items():
        if rating_queries.of(db, account_id).get("tetris", (UNRATED, 0)) != expected:
            wrong.append(f"the rating of {account_id} did not change once a game")
    return wrong
