"""Reporting a player's name or message to the host."""

import json
import re
from collections.abc import Awaitable, Callable, Iterable
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.accounts import account_queries, profile_queries
from battleship_app.accounts.public_names import PublicNames
from battleship_app.accounts.reports import report_queries
from battleship_app.accounts.reports.tables import ReportRow
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.database import actions
from battleship_app.core.runtime import Runtime, Service
from battleship_app.core.tokens import new_id
from battleship_app.core.typed_text import one_line
from battleship_app.errors import Refusal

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
    CONTEST_NAME = "contest-name"
    """The contest's code."""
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


class Subject(NamedTuple):
    """The person that a report is about, as the reporter saw them."""

    person_id: str
    name: str
    lines: tuple[Line, ...] = ()
    contest_id: str | None = None
    """Set if the name is a contest's. The person is then its maker."""


SubjectFinder = Callable[[Caller, str, int | None], Awaitable[Subject | None]]
"""Takes the reporter, the key and any message's id. Returns None unless they could see that."""
PlayerFinder = Callable[[Connection, Caller, str], Iterable[tuple[int, str, str]]]
"""Takes a match's id. Returns each player's seat, id and name, if the caller may see them."""


class NothingToReport(Refusal):
    def __init__(self) -> None:
        super().__init__("That name or message is no longer there, so it cannot be reported.")


def read_target(form: dict[str, str]) -> tuple[Place, str, int | None]:
    """The place, the key and any message's id, as a page sends them. Raises NothingToReport."""
    place, message = form.get("place", ""), form.get("message", "")
    if place not in list(Place) or not re.fullmatch("[0-9]{0,9}", message):
        raise NothingToReport
    return Place(place), form.get("key", ""), int(message) if message else None


class Reports(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._names = runtime.service(PublicNames)
        self.subject_finders: dict[Place, SubjectFinder] = {
            Place.PLAYER: self._find_account,
            Place.SEAT: self._find_seat,
        }
        """The feature that owns each other place adds its own."""
        self.player_finders: list[PlayerFinder] = []
        """One for each way to see an online game from outside, such as watching it."""

    async def players_in(self, tab: Caller, match_id: str) -> list[Reportable]:
        """The other people in an online game that the caller may watch or review."""
        self._names.require_may_see(tab)

        def read(connection: Connection) -> list[Reportable]:
            seated = self._seen_in(connection, tab, match_id)
            known = profile_queries.of(connection, {each.person_id for each in seated.values()})
            return [
                Reportable(key, each.name, each.person_id if each.person_id in known else "")
                for key, each in seated.items()
                if each.person_id not in tab.people
            ]

        return await self._database.read(read)

    async def send(
        self, tab: Caller, place: Place, key: str, message_id: int | None = None, note: str = ""
    ) -> None:
        report = await self.prepare(tab, place, key, message_id, note)

        def save(connection: Connection) -> None:
            actions.claim(connection, tab.action)
            add_once(connection, report)

        await self._database.write(save)
        self._bus.publish(topics.ADMIN)

    async def picture(self, account_id: str, tag: str) -> bytes | None:
        """A picture that a report has kept. Only an admin gets it."""

        def read(connection: Connection) -> bytes | None:
            account = account_queries.find(connection, person_id=account_id)
            is_admin = account and account.admin and not account.banned
            return report_queries.picture(connection, tag) if is_admin else None

        return await self._database.read(read) if self._settings.pictures_are_on else None

    async def prepare(
        self, tab: Caller, place: Place, key: str, message_id: int | None = None, note: str = ""
    ) -> ReportRow:
        """A report for `add_once`. Its messages come from the database, so none can be forged."""
        note = one_line(note, "A note", LONGEST_NOTE)
        if message_id is not None and place not in (Place.GAME, Place.MESSAGES):
            raise NothingToReport
        # In a conversation, a report with no message is about the friend's name.
        is_about_name = place is Place.MESSAGES and message_id is None
        find = self.subject_finders[Place.PLAYER if is_about_name else place]
        if (subject := await find(tab, key, message_id)) is None:
            raise NothingToReport
        if subject.person_id in tab.people:
            raise Refusal("That is you.")
        self._limits.reports.spend(tab.online_id)
        self._limits.reports_by_address.spend(tab.address)
        return ReportRow(
            id=new_id(),
            reporter_id=tab.online_id,
            reporter=tab.username,
            subject_id=subject.person_id,
            subject=subject.name,
            place=place.value,
            message_id=message_id,
            note=note,
            lines=json.dumps(subject.lines),
            contest_id=subject.contest_id,
            sent_at=self._clock.now(),
        )

    async def _find_account(self, _tab: Caller, account_id: str, _: int | None) -> Subject | None:
        profiles = await self._database.read(lambda db: profile_queries.of(db, {account_id}))
        return Subject(account_id, profiles[account_id].username) if profiles else None

    async def _find_seat(self, tab: Caller, key: str, _: int | None) -> Subject | None:
        match_id = key.partition("/")[0]
        return await self._database.read(lambda db: self._seen_in(db, tab, match_id).get(key))

    def _seen_in(self, connection: Connection, tab: Caller, match_id: str) -> dict[str, Subject]:
        """By a key that names the seat, since a guest's own id is never sent to another browser."""
        return {
            f"{match_id}/{seat}": Subject(person_id, name)
            for find in self.player_finders
            for seat, person_id, name in find(connection, tab, match_id)
        }


def add_once(connection: Connection, report: ReportRow) -> None:
    """Saves it with a copy of the subject's picture, unless the same report is open already."""
    owner = profile_queries.of(connection, {report.subject_id}).get(report.subject_id)
    shows_picture = report.place not in (Place.CONTEST, Place.CONTEST_NAME)
    if shows_picture and owner and owner.picture:
        webp = profile_queries.picture(connection, owner.account_id, owner.picture)
        if webp:
            report_queries.keep_picture(connection, owner.picture, webp)
            report = ReportRow.model_validate(report, update={"picture": owner.picture})
    same = report.model_dump(exclude={"id", "sent_at"})
    if not report_queries.open_reports(connection, 1, **same):
        report_queries.add_report(connection, report)


def lines_of(report: ReportRow) -> list[Line]:
    return [Line(*line) for line in json.loads(report.lines)]
