"""Wording for what waits for a player: a game, a rematch offer or an invite."""

from typing import NotRequired, TypedDict

from battleship_app.online.invites.invites import plan_of
from battleship_app.online.pending_games import Pending
from battleship_app.online.pending_queries import PendingMatch
from battleship_app.online.seating import Attendance
from battleship_app.online.tables import InviteRow
from battleship_app.online.unseated_queries import UnseatedGame
from battleship_app.play.wording.online_terms import online_terms
from battleship_app.web.urls import game_url, invite_url

IF_ACCEPTED = "If you accept, the game waits until you are both here, for up to a day."


MOST_OF_A_KIND = 5


class PendingGame(TypedDict):
    text: str
    action: str
    url: str
    opponent: str
    unseated_id: NotRequired[str]
    """The id of a game that waits, which can be cancelled."""


class OpenInvite(TypedDict):
    code: str
    url: str
    terms: str


def banners(pending: Pending, in_game: bool) -> list[PendingGame]:
    """The most urgent first. A game's page gets only those that cannot wait."""
    there = [each for each in pending.unseated if each.match_id in pending.with_opponent_there]
    away = [each for each in pending.unseated if each not in there and not in_game]
    offers = [each for each in pending.matches if each.is_offer and (each.has_clock or not in_game)]
    return [
        *(_match(each) for each in pending.matches if not each.is_offer),
        *(_unseated(each, f"{each.opponent} is here, and waiting for you") for each in there),
        *map(_match, offers[:MOST_OF_A_KIND]),
        *(_unseated(each, _while_away(each)) for each in away[:MOST_OF_A_KIND]),
    ]


def open_invite(row: InviteRow) -> OpenInvite:
    terms = online_terms(plan_of(row), "can be rated" if row.rated else "unrated")
    return OpenInvite(code=row.code, url=invite_url(row.code), terms=terms)


def _match(match: PendingMatch) -> PendingGame:
    match_id, opponent, is_offer, _ = match
    return PendingGame(
        text=f"{opponent} offers a rematch" if is_offer else f"Your game against {opponent} is on",
        action="See the offer" if is_offer else "Resume",
        url=game_url(match_id),
        opponent=opponent,
    )


def _unseated(game: UnseatedGame, text: str) -> PendingGame:
    url = game_url(game.match_id)
    return PendingGame(
        text=text, action="Join", url=url, opponent=game.opponent, unseated_id=game.match_id
    )


def _while_away(game: UnseatedGame) -> str:
    if game.they_came:
        return f"{game.opponent} came to play, and will be called when you join"
    return f"Your game against {game.opponent} waits for you both"


def attendance_note(attendance: Attendance, opponent: str) -> str:
    """What a player is told while a game waits for both to be there."""
    if attendance.is_playing:
        return "You are in another online game. This one can begin once that is over."
    if attendance.is_called:
        return f"{opponent} is here."
    if attendance.opponent_is_playing:
        return f"{opponent} is in another online game, and has been told that you are here."
    if attendance.opponent_is_online:
        return f"{opponent} is on the site, and has been called."
    return f"{opponent} is away, and will be told that you came."
