"""Hunts: matches of one person against one hidden set-up, with no reply."""

from datetime import datetime

from battleship_app.games.match import HUNT_CLOSED, Match, WrongPhase
from battleship_app.games.protocol import Json, Options, Seat
from battleship_app.games.records import EndReason, Player

HUNT_KIND = "battleship"
"""The one game that has hunts. Its rulebook takes the option `hunt`."""


def new_hunt(
    match_id: str, person_id: str, contest_id: str, name: str, options: Options, setup: Json
) -> Match:
    players = Player(person_id, setup=[]), Player(setup=setup)
    options = {**options, "hunt": True}
    return Match(
        match_id, match_id, HUNT_KIND, options, players, name=name, contest_id=contest_id
    ).begun()


def is_daily(contest_id: str) -> bool:
    """A daily fleet's id is its date, and a contest's code has no dash."""
    return "-" in contest_id


def daily_misses(match: Match) -> int | None:
    if not (match.contest_id and is_daily(match.contest_id) and match.game):
        return None
    hits, shots = match.game.accuracy(Seat.ONE)
    return shots - hits


def is_overdue(match: Match, now: datetime) -> bool:
    return match.closes_at is not None and match.closes_at <= now and not match.ending


def require_in_time(match: Match, now: datetime) -> None:
    if is_overdue(match, now):
        raise WrongPhase(HUNT_CLOSED)


def close_if_overdue(match: Match, now: datetime) -> Match:
    return match.finish(None, EndReason.CLOSED) if is_overdue(match, now) else match
