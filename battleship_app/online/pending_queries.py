"""What is waiting for somebody online: their live match, and rematch offers."""

from collections.abc import Set
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, case, or_, select, tuple_

from battleship_app.online.invites.invite_queries import INVITE, OPEN
from battleship_app.online.queue.ticket_queries import TICKET
from battleship_app.play.match.match_queries import MATCH, SEAT, change_where, seat_name
from battleship_app.play.match.playing import PLAYING
from battleship_app.social.request_queries import IS_OPEN_CHALLENGE, REQUEST

_HAS_CLOCK = MATCH.c.turn_limit.is_not(None)
_ON_OFFER = MATCH.c.offered_by.is_not(None) & ~MATCH.c.declined

# Built once: these run for every page.
_PEOPLE, _THEIRS = bindparam("people", expanding=True), SEAT.alias()
_IN_PROGRESS = MATCH.c.id.in_(select(PLAYING.c.match_id).where(PLAYING.c.person_id.in_(_PEOPLE)))
_PENDING = (
    select(MATCH.c.id, seat_name(_THEIRS), _ON_OFFER, _HAS_CLOCK)
    .join(SEAT, SEAT.c.match_id == MATCH.c.id)
    .join(_THEIRS, (_THEIRS.c.match_id == MATCH.c.id) & (_THEIRS.c.number != SEAT.c.number))
    .where(SEAT.c.person_id.in_(_PEOPLE))
    .where(_IN_PROGRESS | (_ON_OFFER & (MATCH.c.offered_by == _THEIRS.c.number)))
    .order_by(_ON_OFFER, MATCH.c.played_at.desc())
)
_SERIES_PLAYED = select(MATCH.c.series_id).where(_IN_PROGRESS)
_HAS_ANY_LIVE = select(
    or_(
        select(INVITE).where(INVITE.c.person_id.in_(_PEOPLE), OPEN, INVITE.c.clock).exists(),
        select(REQUEST)
        .where(REQUEST.c.sender_id.in_(_PEOPLE), IS_OPEN_CHALLENGE, REQUEST.c.clock)
        .exists(),
        select(SEAT)
        .join(MATCH)
        .where(SEAT.c.person_id.in_(_PEOPLE), _ON_OFFER, _HAS_CLOCK)
        .exists(),
        select(TICKET).where(TICKET.c.account_id.in_(_PEOPLE)).exists(),
    )
)


class PendingMatch(NamedTuple):
    match_id: str
    opponent: str
    is_offer: bool
    has_clock: bool


def pending_matches(connection: Connection, people: Set[str]) -> list[PendingMatch]:
    """The match in progress, and those in which the opponent offers a rematch."""
    return [PendingMatch(*row) for row in connection.execute(_PENDING, {"people": list(people)})]


def series_played(connection: Connection, people: Set[str]) -> str | None:
    return connection.scalar(_SERIES_PLAYED, {"people": list(people)})


def has_any_live(connection: Connection, people: Set[str]) -> bool:
    """Whether one of them has a ticket, or an invite, a challenge or an offer with a clock."""
    return bool(connection.scalar(_HAS_ANY_LIVE, {"people": list(people)}))


def close_offers(
    connection: Connection, people: Set[str], against: str = "", *, only_live: bool = False
) -> list[str]:
    """Withdraws these people's offers and declines those made to them. Returns the matches' ids."""
    seated = select(SEAT.c.match_id).where(SEAT.c.person_id.in_(people))
    theirs = tuple_(MATCH.c.id, MATCH.c.offered_by).in_(seated.add_columns(SEAT.c.number))
    which = [MATCH.c.id.in_(seated), _ON_OFFER]
    if only_live:
        which.append(_HAS_CLOCK)
    if against:
        which.append(MATCH.c.id.in_(select(SEAT.c.match_id).where(SEAT.c.person_id == against)))
    offered_by = case((theirs, None), else_=MATCH.c.offered_by)
    return change_where(connection, *which, offered_by=offered_by, declined=~theirs)


def people_in(connection: Connection, match_ids: list[str]) -> list[str]:
    return list(connection.scalars(select(SEAT.c.person_id).where(SEAT.c.match_id.in_(match_ids))))
