"""What records and reviews add to deleting and reporting an account."""

from sqlalchemy import Connection

from battleship_app.services.caller import Caller
from battleship_app.storage import matches, results, reviews


def forget_results(connection: Connection, account_id: str) -> list[str]:
    results.forget(connection, person_id=account_id)
    return []


def reviewed_players(connection: Connection, _tab: Caller, match_id: str) -> list[matches.Seated]:
    """The players of an online match whose review anyone may open."""
    is_open = reviews.open_to_all(connection, match_id)
    return matches.online_players(connection, match_id) if is_open else []
