"""Builds the addresses of the pages."""

from datetime import date
from urllib.parse import quote, urlencode

from battleship_app.games.catalogue import KINDS


def game_url(match_id: str) -> str:
    return f"/game/{match_id}"


def invite_url(code: str, nickname: str = "") -> str:
    return f"/invite/{code}?{urlencode({'nickname': nickname})}" if nickname else f"/invite/{code}"


def queue_url(chosen: dict[str, str]) -> str:
    return f"/queue?{urlencode(chosen)}"


def with_next(page: str, going_to: str) -> str:
    return page if going_to == "/" else f"{page}?{urlencode({'next': going_to})}"


def player_url(username: str, page: int = 1) -> str:
    return f"/player/{quote(username)}{f'?page={page}' * (page > 1)}"


def review_url(match_id: str) -> str:
    return f"{game_url(match_id)}/review"


def retry_url(match_id: str) -> str:
    return f"{game_url(match_id)}/retry"


def lobby_url(kind: str, **chosen: str) -> str:
    return f"/?{urlencode(({} if kind == KINDS[0] else {'game': kind}) | chosen)}".rstrip("?")


def contest_url(code: str) -> str:
    return f"/contest/{code}"


def race_url(code: str, **chosen: object) -> str:
    return f"{contest_url(code)}/replay?{urlencode(chosen)}".rstrip("?")


def daily_url(day: date) -> str:
    return f"/daily?date={day.isoformat()}"


def join_address(site: str) -> str:
    """Where a short code is typed, as one would say it aloud."""
    return f"{site.partition('://')[2]}/join"


def sign_up_url(token: str) -> str:
    return f"/register?link={token}"
