"""What a browser's guest has that an account can take over, and moving it."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, union_all, update

from battleship_app.accounts.tables import TransferAnswerRow
from battleship_app.coach.record.result_queries import RESULT
from battleship_app.contests import contest_queries, hunt_queries
from battleship_app.contests.contest_queries import CONTEST, ENTRANT
from battleship_app.contests.hunt_queries import HUNT, Hunt
from battleship_app.core.database.tables import table
from battleship_app.online import guest_games
from battleship_app.online.guest_games import OpenGame
from battleship_app.online.invites import invite_queries
from battleship_app.online.invites.invite_queries import INVITE
from battleship_app.online.tables import InviteRow
from battleship_app.play.match.match_queries import MATCH

ANSWER = table(TransferAnswerRow)


class Entry(NamedTuple):
    id: str
    nickname: str
    code: str
    contest_name: str


class MadeContest(NamedTuple):
    code: str
    name: str


class Offer(NamedTuple):
    """Each list has the newest first."""

    dailies: list[Hunt]
    games: int
    """The number of finished games, not counting hunts."""
    entries: list[Entry]
    contests: list[MadeContest]
    open_games: list[OpenGame]
    invites: list[InviteRow]


def offer(connection: Connection, guest_id: str, account_id: str, now: datetime) -> Offer:
    return Offer(
        _dailies(connection, guest_id, account_id),
        connection.scalar(select(func.count()).where(*_games_of(guest_id))) or 0,
        _entries(connection, guest_id, account_id),
        _made_contests(connection, guest_id),
        guest_games.open_games(connection, guest_id, account_id),
        invite_queries.open_of(connection, {guest_id}, now),
    )


def has_unanswered(connection: Connection, guest_id: str, account_id: str) -> bool:
    """Whether the guest has done anything since this account last answered an offer."""
    times = union_all(
        select(HUNT.c.started_at.label("at")).where(HUNT.c.person_id == guest_id),
        select(RESULT.c.ended_at).where(RESULT.c.person_id == guest_id),
        select(ENTRANT.c.joined_at).where(ENTRANT.c.person_id == guest_id),
        select(CONTEST.c.created_at).where(CONTEST.c.maker_id == guest_id),
        select(MATCH.c.created_at).where(guest_games.is_online_game_of(guest_id)),
        select(INVITE.c.created_at).where(
            INVITE.c.person_id == guest_id, INVITE.c.created_at.is_not(None)
        ),
    ).subquery()
    answer = select(ANSWER).filter_by(guest_id=guest_id, account_id=account_id)
    is_answered = answer.where(ANSWER.c.answered_at >= times.c.at).exists()
    return connection.scalar(select(times.c.at).where(~is_answered).limit(1)) is not None


def note_answer(connection: Connection, guest_id: str, account_id: str, now: datetime) -> None:
    pair = {"guest_id": guest_id, "account_id": account_id}
    connection.execute(delete(ANSWER).filter_by(**pair))
    connection.execute(insert(ANSWER), pair | {"answered_at": now})


def move_daily(connection: Connection, hunt: Hunt, account_id: str) -> str | None:
    """Returns the match that it replaces: a page of that date which the account only opened."""
    replaced = None
    for own in hunt_queries.of_contest(connection, hunt.contest_id, {account_id}):
        # A shot may have landed since the offer was read, since moves take no write lock.
        unplayed = delete(MATCH).where(MATCH.c.id == own.match_id, MATCH.c.moves == 0)
        if not connection.execute(unplayed).rowcount:
            return None
        replaced = own.match_id
    _move_hunt(connection, hunt, account_id)
    return replaced


def move_games(connection: Connection, guest_id: str, account_id: str) -> None:
    connection.execute(update(RESULT).where(*_games_of(guest_id)).values(person_id=account_id))


def move_entry(connection: Connection, entry: Entry, guest_id: str, account_id: str) -> list[str]:
    """Returns the matches of its hunts."""
    contest_queries.change_entrant(connection, entry.id, person_id=account_id)
    played = hunt_queries.of_contest(connection, entry.code, {guest_id})
    for hunt in played:
        _move_hunt(connection, hunt, account_id)
    return [hunt.match_id for hunt in played]


def _move_hunt(connection: Connection, hunt: Hunt, account_id: str) -> None:
    hunt_queries.change_owner(connection, hunt, account_id)
    its_result = update(RESULT).where(RESULT.c.match_id == hunt.match_id)
    connection.execute(its_result.values(person_id=account_id))


def _dailies(connection: Connection, guest_id: str, account_id: str) -> list[Hunt]:
    """Where both tried a date, each keeps its own. A page that was only opened is no try."""
    dailies = contest_queries.daily_hunts(connection, {guest_id, account_id})
    tried = {day for day, hunt in dailies[account_id].items() if hunt.shots}
    guests = sorted(dailies[guest_id].items(), reverse=True)
    return [hunt for day, hunt in guests if hunt.shots and day not in tried]


def _games_of(guest_id: str) -> tuple[ColumnElement[bool], ...]:
    has_hunt = select(HUNT).where(HUNT.c.match_id == RESULT.c.match_id).exists()
    return RESULT.c.person_id == guest_id, ~has_hunt


def _entries(connection: Connection, guest_id: str, account_id: str) -> list[Entry]:
    """Leaves out contests that the account has ever joined, and those of a shared device."""
    own = ENTRANT.alias()
    shared = select(own.c.contest_id).where(own.c.person_id == guest_id, own.c.slot > 0)
    joined = select(own.c.contest_id).where(own.c.person_id == account_id)
    found = (
        select(ENTRANT.c.id, ENTRANT.c.nickname, CONTEST.c.id, CONTEST.c.name)
        .join_from(ENTRANT, CONTEST)
        .where(ENTRANT.c.person_id == guest_id, ~ENTRANT.c.removed, CONTEST.c.id.not_in(joined))
        .where(CONTEST.c.id.not_in(shared))
        .order_by(CONTEST.c.created_at.desc(), CONTEST.c.id)
    )
    return [Entry(*row) for row in connection.execute(found)]


def _made_contests(connection: Connection, guest_id: str) -> list[MadeContest]:
    found = (
        select(CONTEST.c.id, CONTEST.c.name)
        .where(CONTEST.c.maker_id == guest_id, CONTEST.c.co_maker_id.is_(None))
        .order_by(CONTEST.c.created_at.desc(), CONTEST.c.id)
    )
    return [MadeContest(*row) for row in connection.execute(found)]
