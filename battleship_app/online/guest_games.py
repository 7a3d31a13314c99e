"""Finds a guest's online games and invites, and gives them to an account."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, select, update

from battleship_app.accounts.block_queries import blocked_with
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.errors import Refusal
from battleship_app.online import own_pace_queries
from battleship_app.online.chat_queries import MUTE
from battleship_app.online.invites import invite_queries
from battleship_app.online.notices import subscription_queries
from battleship_app.online.own_pace_games import MOST_GAMES
from battleship_app.online.tables import InviteRow
from battleship_app.play.match.match_queries import MATCH, SEAT, move_seats, seat_name
from battleship_app.play.match.playing import PLAYING

_OWN, _THEIRS = SEAT.alias(), SEAT.alias()
_SEATS = _OWN.join(
    _THEIRS, (_THEIRS.c.match_id == _OWN.c.match_id) & (_THEIRS.c.person_id != _OWN.c.person_id)
)


class OpenGame(NamedTuple):
    series_id: str
    opponent: str


def is_online_game_of(guest_id: str) -> ColumnElement[bool]:
    return MATCH.c.id.in_(
        select(_OWN.c.match_id).select_from(_SEATS).where(_OWN.c.person_id == guest_id)
    )


def open_games(connection: Connection, guest_id: str, account_id: str) -> list[OpenGame]:
    """The unfinished ones that the account could take, the latest first."""
    found = (
        select(MATCH.c.series_id, seat_name(_THEIRS))
        .select_from(_SEATS.join(MATCH, MATCH.c.id == _OWN.c.match_id))
        .where(*_can_move(guest_id, account_id), MATCH.c.end_reason.is_(None))
        .order_by(MATCH.c.played_at.desc())
    )
    return [OpenGame(*row) for row in connection.execute(found)]


def move_open(
    connection: Connection, tab: Caller, games: list[OpenGame], invites: list[InviteRow]
) -> list[str]:
    """Moves each game with the rest of its series. Returns the topics to publish."""
    changed = _move(connection, tab, MATCH.c.series_id.in_([game.series_id for game in games]))
    if len(own_pace_queries.of(connection, tab.member)) > MOST_GAMES:
        raise Refusal(f"You would have over {MOST_GAMES} games with no clock. Finish some first.")
    codes = [invite.code for invite in invites]
    for code in codes:
        invite_queries.change(connection, code, person_id=tab.member, host_name=tab.username)
    move_seats(connection, codes, tab.person_id, tab.member, "")  # fleets that were placed ahead
    subscription_queries.extend_to_session(connection, tab)
    return [*changed, *codes, *tab.people, *map(topics.pending_games, tab.people)]


def move_finished(connection: Connection, tab: Caller) -> list[str]:
    """Moves the series in which every game is over. Returns the topics to publish."""
    other = MATCH.alias()
    goes_on = exists().where(other.c.series_id == MATCH.c.series_id, other.c.end_reason.is_(None))
    return _move(connection, tab, ~goes_on)


def _can_move(guest_id: str, account_id: str) -> tuple[ColumnElement[bool], ...]:
    """A live game stays with the seat that it began with, since its clock is running."""
    return (
        _OWN.c.person_id == guest_id,
        _THEIRS.c.person_id != account_id,
        _THEIRS.c.person_id.not_in(blocked_with(account_id)),
        ~exists().where(PLAYING.c.match_id == _OWN.c.match_id),
    )


def _move(connection: Connection, tab: Caller, which: ColumnElement[bool]) -> list[str]:
    found = (
        select(MATCH.c.id, MATCH.c.series_id, _THEIRS.c.person_id)
        .select_from(_SEATS.join(MATCH, MATCH.c.id == _OWN.c.match_id))
        .where(*_can_move(tab.person_id, tab.member), which)
    )
    rows = connection.execute(found).all()
    moved = move_seats(
        connection, [row.id for row in rows], tab.person_id, tab.member, tab.username
    )
    series = {row.series_id for row in rows}
    mutes = update(MUTE).where(MUTE.c.person_id == tab.person_id, MUTE.c.match_id.in_(series))
    connection.execute(mutes.values(person_id=tab.member))
    opponents = {row.person_id for row in rows}
    return [*moved, *map(topics.chat, series), *opponents, *map(topics.pending_games, opponents)]
