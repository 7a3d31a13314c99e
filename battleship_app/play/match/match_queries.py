"""Saving, finding and deleting matches."""

import json
import logging
from collections.abc import Set
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    Row,
    TextClause,
    bindparam,
    case,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from battleship_app.core.database.batches import MATCHES_AT_ONCE, delete_batch
from battleship_app.core.database.tables import ensure_person, table
from battleship_app.errors import Refusal
from battleship_app.games.match import Match, Mode
from battleship_app.games.match_view import view_for
from battleship_app.games.protocol import Seat
from battleship_app.games.records import FORMER_PLAYER, EndReason, Player
from battleship_app.play.match import match_mapper, playing
from battleship_app.play.match.playing import PLAYING
from battleship_app.play.match.tables import OPEN_AT_OWN_PACE, UNUSED, MatchRow, MoveRow, SeatRow

MATCH, SEAT, MOVE = table(MatchRow), table(SeatRow), table(MoveRow)

# Built once: these run for every move.
_LOCK_VERSIONS = (
    select(MATCH.c.id, MATCH.c.version)
    .where(MATCH.c.id.in_(bindparam("matches", expanding=True)))
    .order_by(MATCH.c.id)  # two workers that lock in one order cannot deadlock
    .with_for_update(key_share=True)
)
_CHANGE_MATCH = update(MATCH).where(MATCH.c.id == bindparam("match"))
_CHANGE_SEAT = update(SEAT).where(
    SEAT.c.match_id == bindparam("match"), SEAT.c.number == bindparam("seat")
)
_ADD_MOVE = insert(MOVE)
_VERSION = select(MATCH.c.version).where(MATCH.c.id == bindparam("match"))
_MATCH = select(MATCH).where(MATCH.c.id == bindparam("match"))
_SEATS = select(SEAT).where(SEAT.c.match_id == bindparam("match")).order_by(SEAT.c.number)
_MOVES = (
    select(MOVE.c.notation, MOVE.c.by_clock)
    .where(MOVE.c.match_id == bindparam("match"), MOVE.c.number > bindparam("known"))
    .order_by(MOVE.c.number)
)

# Built once: it runs for every lobby.
_PEOPLE = bindparam("people", expanding=True)
_SEATED = (
    select(MATCH.c.id, MATCH.c.version)
    .where(MATCH.c.id.in_(select(SEAT.c.match_id).where(SEAT.c.person_id.in_(_PEOPLE))))
    .order_by(MATCH.c.played_at.desc())
)
_HAS_EMPTY_SEAT = exists().where(
    SEAT.c.match_id == MATCH.c.id, SEAT.c.person_id.is_(None), SEAT.c.computer_level.is_(None)
)
_UNFINISHED = _SEATED.where(
    MATCH.c.id.not_in(select(PLAYING.c.match_id).where(PLAYING.c.person_id.in_(_PEOPLE))),
    MATCH.c.end_reason.is_(None),
    MATCH.c.contest_id.is_(None),
    MATCH.c.waits_until.is_(None),
    ~_HAS_EMPTY_SEAT,
)

log = logging.getLogger(__name__)


class DamagedGame(Refusal):
    def __init__(self) -> None:
        super().__init__("This game's save is damaged, so it cannot be opened.")


class Change(NamedTuple):
    before: Match
    after: Match


class Listed(NamedTuple):
    match_id: str
    version: int


class Seated(NamedTuple):
    seat: int
    person_id: str
    name: str


def seat_name(seat: FromClause) -> ColumnElement[str]:
    """The name to show for an online player, from the seat table or an alias of it."""
    return case((seat.c.deleted, FORMER_PLAYER), else_=seat.c.name)


def add(connection: Connection, match: Match, now: datetime) -> None:
    """Save a match in which nobody has moved yet."""
    for person_id in match.people:
        ensure_person(connection, person_id, now)
    fixed = {
        "id": match.id,
        "series_id": match.series_id,
        "kind": match.kind,
        "options": json.dumps(match.options),
        "first_seat": match.first,
        "turn_limit": match.timing.turn_limit,
        "rated": match.rated,
        "short_games_spent": match.short_games_spent,
        "earlier_draws": match.earlier_draws,
        "contest_id": match.contest_id,
        "closes_at": match.closes_at,
        "account_id": match.account_id,
        "waits_until": match.waits_until,
        "created_at": now,
    }
    connection.execute(insert(MATCH), fixed | match_mapper.match_columns(match))
    seats = [
        {"match_id": match.id, "number": seat, "end_is_unseen": match.mode is Mode.ONLINE}
        | match_mapper.seat_columns(match.player(seat))
        for seat in Seat
    ]
    connection.execute(insert(SEAT), seats)


def seat_players(connection: Connection, change: Change) -> bool:
    """Seats the players of a match that waited. False if it is stale. Raises AlreadyPlaying."""
    if save(connection, [change]) == [False]:
        return False
    match = change.after
    terms = {"rated": match.rated, "short_games_spent": match.short_games_spent}
    connection.execute(_CHANGE_MATCH, {"match": match.id, "waits_until": None, **terms})
    playing.take_seats(connection, match)
    return True


def save(connection: Connection, changes: list[Change]) -> list[bool]:
    """Saves each change whose match is still at `before`'s version. Returns which were saved."""
    locking = {"matches": [change.before.id for change in changes]}
    versions = dict(connection.execute(_LOCK_VERSIONS, locking).all())
    saved, match_rows, seat_rows, move_rows, hit_rows = [], [], [], [], []
    for before, after in changes:
        saved.append(versions.get(before.id) == before.version)
        if not saved[-1]:
            continue
        del versions[before.id]
        match_rows.append(match_mapper.match_columns(after) | {"match": after.id})
        seat_rows += (
            match_mapper.seat_columns(now) | {"match": after.id, "seat": number}
            for number, was, now in zip((1, 2), before.players, after.players, strict=True)
            if now is not was
        )
        move_rows += match_mapper.new_moves(before, after)
        match after.mode:
            case Mode.ONLINE if after.ending and not before.ending:
                playing.free_seats(connection, after.id)
                hit_rows += (match_mapper.accuracy(after, seat) for seat in Seat)
            case Mode.HUNT:
                hit_rows.append(match_mapper.accuracy(after, Seat.ONE))
    for statement, each in (
        (_CHANGE_MATCH, match_rows),
        (_CHANGE_SEAT, seat_rows),
        (_CHANGE_SEAT, hit_rows),
        (_ADD_MOVE, move_rows),
    ):
        if each:
            connection.execute(statement, each)
    return saved


def change_where(
    connection: Connection, *which: ColumnElement[bool] | TextClause, **columns: object
) -> list[str]:
    """Changes many matches inside another transaction. Returns their ids, to be published.

    This is the only write that does not go through MatchStore. It applies no rule and runs none
    of the store's steps, so it must not end a match with a result. It raises each version, which
    tells every worker that its cached copy is stale.
    """
    # Locked in the order that `save` uses, so that this cannot deadlock with a worker's moves.
    locked = select(MATCH.c.id).where(*which).order_by(MATCH.c.id).with_for_update(key_share=True)
    changing = update(MATCH).where(MATCH.c.id.in_(locked.correlate(None)))
    changing = changing.values(version=MATCH.c.version + 1, **columns)
    return list(connection.scalars(changing.returning(MATCH.c.id)))


def load(
    connection: Connection, match_id: str, people: Set[str] | None, known: Match | None = None
) -> Match | None:
    """The match, if one of these people has a seat in it, or `people` is None. Raises DamagedGame.

    Given a `known` earlier state of it, only the moves since then are replayed. Only the
    checks of the mapper and of the rules find damage: any other exception is a bug, and is raised.
    """
    which = {"match": match_id, "known": len(known.log) if known else 0}
    if known and connection.scalar(_VERSION, which) == known.version:
        return known
    seats = connection.execute(_SEATS, which).all()
    if not seats or (people is not None and people.isdisjoint(seat.person_id for seat in seats)):
        return None
    try:
        row = _match_row(connection, match_id)
        match = match_mapper.replay(row, seats, connection.execute(_MOVES, which).all(), known)
        if not known:
            for person_id in match.people:
                view_for(match, person_id)  # finds damage in the options and drafts
        return match
    except Refusal as error:
        if known:  # the database may have been put back to an earlier state
            return load(connection, match_id, people)
        log.error("Match %s is damaged: %r", match_id, error)
        raise DamagedGame from error


def unfinished(connection: Connection, people: Set[str]) -> list[Listed]:
    """Their local matches and those at their own pace that are not over, last played first."""
    return [Listed(*row) for row in connection.execute(_UNFINISHED, {"people": list(people)})]


def count_unfinished_local(connection: Connection, person_id: str) -> int:
    local = _UNFINISHED.where(MATCH.c.due_seat.is_(None))
    return len(connection.execute(local, {"people": [person_id]}).all())


def finished(connection: Connection, people: Set[str], most: int) -> list[Listed]:
    """Their finished matches that have a move, last played first."""
    found = _SEATED.where(MATCH.c.end_reason.is_not(None), MATCH.c.moves > 0).limit(most)
    return [Listed(*row) for row in connection.execute(found, {"people": list(people)})]


def latest_in_series(connection: Connection, series_id: str) -> str | None:
    """The id of the match that has no rematch. None if that was deleted."""
    last = MATCH.c.series_id == series_id, MATCH.c.rematch_id.is_(None)
    return connection.scalar(select(MATCH.c.id).where(*last))


def series_of(connection: Connection, person_id: str) -> set[str]:
    seated = select(MATCH.c.series_id).join(SEAT).where(SEAT.c.person_id == person_id)
    return set(connection.scalars(seated))


def current_opponents(connection: Connection, person_id: str) -> set[str]:
    """The other people in the person's unfinished matches."""
    own = select(MATCH.c.id).join(SEAT).where(SEAT.c.person_id == person_id)
    unfinished = own.where(MATCH.c.end_reason.is_(None)).correlate(None)
    others = SEAT.c.match_id.in_(unfinished), SEAT.c.person_id != person_id
    return set(connection.scalars(select(SEAT.c.person_id).where(*others)))


def online_players(connection: Connection, match_id: str) -> list[Seated]:
    """Nobody for a local match. A player who has deleted their account is left out."""
    seats = connection.execute(_SEATS, {"match": match_id}).all()
    if len({seat.person_id for seat in seats} - {None}) < len(Seat):
        return []
    return [
        Seated(seat.number, seat.person_id, Player(name=seat.name).name_at(Seat(seat.number)))
        for seat in seats
        if not seat.deleted
    ]


def delete_series(connection: Connection, match_id: str, version: int | None) -> list[str]:
    """Delete a match and its series, and return their ids; none if `version` is not current.

    If the match has a rematch, the rest of the series is kept. A damaged match has no version that
    can be trusted, so it is deleted with None, and alone.

    An online match is never deleted. A damaged one in progress is aborted, and its id returned;
    for any other this raises a Refusal.
    """
    if version is None and abort_damaged(connection, match_id):
        return [match_id]
    seated = select(func.count(SEAT.c.person_id.distinct())).where(SEAT.c.match_id == match_id)
    online = MATCH.c.rated | (seated.scalar_subquery() > 1)
    if connection.scalar(select(MATCH.c.id).where(MATCH.c.id == match_id, online)):
        raise Refusal("An online game cannot be deleted: it is your opponent's too.")
    if connection.scalar(select(MATCH.c.contest_id).where(MATCH.c.id == match_id)):
        raise Refusal("A hunt cannot be deleted: everyone has one try at its fleet.")
    doomed = delete(MATCH).where(MATCH.c.id == match_id)
    if version is not None:
        this = (MATCH.c.id == match_id) & (MATCH.c.version == version)
        series = select(MATCH.c.series_id).where(this, MATCH.c.rematch_id.is_(None))
        doomed = delete(MATCH).where(this | MATCH.c.series_id.in_(series.correlate(None)))
    return list(connection.scalars(doomed.returning(MATCH.c.id)))


def abort_damaged(connection: Connection, match_id: str) -> list[str]:
    """Ends an online match in progress with no result, and keeps its rows. Returns who is freed."""
    people = playing.people_in(connection, match_id)
    in_progress = [] if people else [OPEN_AT_OWN_PACE]
    aborted = {"end_reason": EndReason.ABORTED, "winner": None, "due_seat": None}
    if change_where(connection, MATCH.c.id == match_id, *in_progress, **aborted):
        people = people or [seat.person_id for seat in online_players(connection, match_id)]
        playing.free_seats(connection, match_id)
        log.warning("Match %s cannot be opened, so it is aborted.", match_id)
    return people


def rename_seats(connection: Connection, person_id: str, name: str) -> list[str]:
    """Returns the ids of the person's matches. Rematch offers in them lapse."""
    return _change_seats(connection, person_id, name=name)


def rename_seats_called(connection: Connection, person_id: str, old: str, new: str) -> list[str]:
    """Like `rename_seats`, for a guest, whose local seats have other people's names."""
    return _change_seats(connection, person_id, SEAT.c.name == old, name=new)


def mark_deleted(connection: Connection, person_id: str) -> list[str]:
    """For an account that is being deleted. Otherwise like `rename_seats`."""
    return _change_seats(connection, person_id, name="", deleted=True)


def move_seats(
    connection: Connection, match_ids: list[str], person_id: str, new_id: str, name: str
) -> list[str]:
    """Gives the person's seats in these matches to another. Returns the matches' ids."""
    moved = SEAT.c.match_id.in_(match_ids)
    return _change_seats(connection, person_id, moved, person_id=new_id, name=name)


def delete_set_up(connection: Connection, invite_code: str) -> None:
    """Deletes the match in which an invite's sender has placed, if there is one."""
    connection.execute(delete(MATCH).where(MATCH.c.id == invite_code))


def sweep(connection: Connection, before: datetime) -> bool:
    """Deletes old games with no move, unless a player named them or they are in a series."""
    unnamed = (MATCH.c.name == "") | MATCH.c.contest_id.is_not(None)
    unused = UNUSED, unnamed, MATCH.c.rematch_id.is_(None), MATCH.c.due_seat.is_(None)
    old = MATCH.c.id == MATCH.c.series_id, MATCH.c.played_at < before
    return delete_batch(connection, MATCH, *unused, *old, most=MATCHES_AT_ONCE)


def _match_row(connection: Connection, match_id: str) -> Row[Any]:
    found = connection.execute(_MATCH, {"match": match_id})
    try:
        row = found.one_or_none()
    except (ValueError, TypeError) as error:  # from SQLAlchemy, which parses the times here
        raise match_mapper.Malformed(str(error)) from error
    if row is None:
        raise match_mapper.Malformed("it has seats, but no row")
    return row


def _change_seats(
    connection: Connection, person_id: str, /, *which: ColumnElement[bool], **columns: object
) -> list[str]:
    theirs = SEAT.c.person_id == person_id, *which
    seated = select(SEAT.c.match_id).where(*theirs)
    ids = change_where(connection, MATCH.c.id.in_(seated), offered_by=None)
    connection.execute(update(SEAT).where(*theirs), columns)
    return ids
