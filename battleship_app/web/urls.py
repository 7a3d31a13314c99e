"""Builds the addresses of the pages, checks those to redirect to, and draws them as QR codes."""

import re
from datetime import date
from functools import lru_cache
from urllib.parse import quote, urlencode

import segno

from battleship_app.games.catalogue import KINDS

# A browser reads //host and /\host as another site, and skips tabs and line ends to do so.
_LOCAL = re.compile(r"/(?!/)[^\\\x00-\x20\x7f]{0,2000}")


def game_url(match_id: str) -> str:
    return f"/game/{match_id}"


def invite_url(code: str, nickname: str = "") -> str:
    return f"/invite/{code}?{urlencode({'nickname': nickname})}" if nickname else f"/invite/{code}"


def queue_url(chosen: dict[str, str]) -> str:
    return f"/queue?{urlencode(chosen)}"


def with_next(page: str, going_to: str) -> str:
    return page if going_to == "/" else f"{page}?{urlencode({'next': going_to})}"


def player_url(username: str, page: int = 1) -> str:
    url = f"/player/{quote(username)}"
    return f"{url}?page={page}" if page > 1 else url


def review_url(match_id: str) -> str:
    return f"{game_url(match_id)}/review"


def retry_url(match_id: str) -> str:
    return f"{game_url(match_id)}/retry"


def lobby_url(kind: str, **chosen: str) -> str:
    """An empty `kind`, as a damaged game has, gives the default game's lobby."""
    query = chosen if kind in ("", KINDS[0]) else {"game": kind, **chosen}
    return f"/?{urlencode(query)}" if query else "/"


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


def safe_redirect(asked: str) -> str:
    """The address if it is on this site, and otherwise the lobby."""
    return asked if _LOCAL.fullmatch(asked) and "//" not in asked.partition("?")[0] else "/"


@lru_cache(maxsize=256)
def qr_code(link: str) -> str:
    """An SVG, as a data URL."""
    # Any of the eight masks can be read. Trying them all would take three times as long.
    return segno.make_qr(link, error="m", mask=2).svg_data_uri(
        light="#fff", border=3, omitsize=True
    )
