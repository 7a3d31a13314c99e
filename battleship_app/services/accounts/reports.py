"""Reporting a player's name or message to the host."""

import json
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.errors import Refusal
from battleship_app.games.match import Match, Mode
from battleship_app.games.protocol import Seat
from battleship_app.services.caller import Caller
from battleship_app.services.play.match_store import MatchStore
from battleship_app.services.public_names import PublicNames
from battleship_app.services.runtime import topics
from battleship_app.services.runtime.runtime import Runtime, Service
from battleship_app.services.tokens import new_id
from battleship_app.services.typed_text import one_line
from battleship_app.storage import (
    accounts,
    actions,
    contests,
    direct_messages,
    friends,
    game_chat,
    invites,
    matches,
    moderation,
    public_profile,
    reviews,
)
from battleship_app.storage.tables.moderation import ReportRow

LONGEST_NOTE = 300
LINES_EACH_SIDE = 5


class Place(StrEnum):
    """Where the name or message was seen, and so what a report's key is."""

    PLAYER = "player"
    """The account's id."""
    GAME = "game"
    """The match's id."""
    SEAT = "seat"
    """The key that `Reports.players_in` gives to a spectator or a review."""
    MESSAGES = "messages"
    """The friend's id."""
    CONTEST = "contest"
    """The entrant's id."""
    INVITE = "invite"
    """Its code."""


class Line(NamedTuple):
    name: str
    text: str
    is_reported: bool


class Reportable(NamedTuple):
    key: str
    name: str
    account_id: str
    """Empty for a guest."""


class _Subject(NamedTuple):
    person_id: str
    name: str
    lines: tuple[Line, ...] = ()


class NothingToReport(Refusal):
    def __init__(self) -> None:
        super().__init__("That name or message is no longer there, so it cannot be reported.")


class Reports(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._match_store = runtime.service(MatchStore)
        self._names = runtime.service(PublicNames)

    async def players_in(self, tab: Caller, match_id: str) -> list[Reportable]:
        """The other people in an online game that the caller may watch or review."""
        self._names.require_may_see(tab)

        def read(connection: Connection) -> list[Reportable]:
            seated = _seen_in(connection, tab, match_id)
            known = public_profile.of(connection, {each.person_id for each in seated.values()})
            return [
                Reportable(key, each.name, each.person_id if each.person_id in known else "")
                for key, each in seated.items()
                if each.person_id not in tab.people
            ]

        return await self._database.read(read)

    async def send(
        self, tab: Caller, place: Place, key: str, message_id: int | None = None, note: str = ""
    ) -> None:
        """The lines are copied here, from what the caller could read. No browser supplies them."""
        note, now = one_line(note, "A note", LONGEST_NOTE), self._clock.now()
        match = await self._match_store.latest(tab, key) if place is Place.GAME else None

        def find_subject(connection: Connection) -> _Subject | None:
            if match:
                return _opponent(connection, match, tab.person_in(match), message_id)
            if message_id is not None:
                return (
                    _friend(connection, tab, key, message_id) if place is Place.MESSAGES else None
                )
            if place is Place.SEAT:
                seated = _seen_in(connection, tab, key.partition("/")[0]).get(key)
                return seated and _Subject(seated.person_id, seated.name)
            if place is Place.CONTEST:
                found = contests.entrants_with(connection, id=key)
                return next((_Subject(each.person_id, each.nickname) for each in found), None)
            if place is Place.INVITE:
                invite = invites.find(connection, key, now)
                return invite and _Subject(invite.person_id, invite.host_name)
            profile = public_profile.of(connection, {key}).get(key)
            return profile and _Subject(key, profile.username)

        if (subject := await self._database.read(find_subject)) is None:
            raise NothingToReport
        if subject.person_id in tab.people:
            raise Refusal("That is you.")
        self._limits.reports.spend(tab.online_id)
        self._limits.reports_by_address.spend(tab.address)
        report = ReportRow(
            id=new_id(),
            reporter_id=tab.online_id,
            reporter=tab.username,
            subject_id=subject.person_id,
            subject=subject.name,
            place=place.value,
            message_id=message_id,
            note=note,
            lines=json.dumps(subject.lines),
            sent_at=now,
        )

        def save(connection: Connection) -> None:
            actions.claim(connection, tab.action)
            same = report.model_dump(exclude={"id", "sent_at"})
            if not moderation.open_reports(connection, 1, **same):
                moderation.add_report(connection, report)

        await self._database.write(save)
        self._bus.publish(topics.ADMIN)


def lines_of(report: ReportRow) -> list[Line]:
    return [Line(*line) for line in json.loads(report.lines)]


def _seen_in(connection: Connection, tab: Caller, match_id: str) -> dict[str, matches.Seated]:
    """By a key that names the seat, since a guest's own id is never sent to another browser."""
    may_see = reviews.open_to_all(connection, match_id) or friends.seated_in(
        connection, match_id, tab.account_id
    )
    seated = matches.online_players(connection, match_id) if may_see else []
    return {f"{match_id}/{each.seat}": each for each in seated}


def _opponent(
    connection: Connection, match: Match, me: str, message_id: int | None
) -> _Subject | None:
    """A report of their name keeps the chat's last lines."""
    if match.mode is not Mode.ONLINE:
        return None
    theirs = match.seat_of(me).other
    if message_id is None:
        said = game_chat.latest(connection, match.series_id, 2 * LINES_EACH_SIDE)
    else:
        said = game_chat.around(connection, match.series_id, message_id, LINES_EACH_SIDE)
        if not any(each.id == message_id and each.seat == theirs for each in said):
            return None
    names = {int(seat): match.player(seat).name_at(seat) for seat in Seat}
    lines = tuple(Line(names[each.seat], each.text, each.id == message_id) for each in said)
    return _Subject(match.player(theirs).person_id or "", names[theirs], lines)


def _friend(
    connection: Connection, tab: Caller, friend_id: str, message_id: int
) -> _Subject | None:
    said = direct_messages.around(connection, tab.member, friend_id, message_id, LINES_EACH_SIDE)
    friend = accounts.find(connection, person_id=friend_id)
    if not (friend and any(each.id == message_id and each.sender_id == friend_id for each in said)):
        return None
    names = {tab.member: tab.username, friend_id: friend.username}
    lines = tuple(Line(names[each.sender_id], each.text, each.id == message_id) for each in said)
    return _Subject(friend_id, friend.username, lines)
