"""What records and reviews add to deleting and reporting an account."""

from sqlalchemy import Connection

from battleship_app.coach import review_queries
from battleship_app.coach.record import result_queries
from battleship_app.core.caller import Caller
from battleship_app.play.match import match_queries


def forget_results(connection: Connection, account_id: str) -> list[str]:
    result_queries.forget(connection, person_id=account_id)
    return []


def reviewed_players(
    connection: Connection, _tab: Caller, match_id: str
) -> list[match_queries.Seated]:
    """The players of an online match whose review anyone may open."""
    is_open = review_queries.open_to_all(connection, match_id)
    return match_queries.online_players(connection, match_id) if is_open else []
