"""What a tab's two panels show. It takes a fixed number of queries, however many friends."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.services.credentials import searched_as
from battleship_app.services.requests import MOST_OPEN
from battleship_app.services.tabs import SignedOut
from battleship_app.storage import friends, letters, portraits, requests
from battleship_app.storage.friends import Friend
from battleship_app.storage.letters import Letter
from battleship_app.storage.portraits import Portrait
from battleship_app.storage.requests import Request

PLAYERS_FOUND = 20
LETTERS_A_PAGE = 30
PAGES_SHOWN = 10
"""Paging further back lets go of the newest."""


class Focus(NamedTuple):
    """What the tab has open. Friends are followed only while they are on show."""

    panel: str = ""
    search: str = ""
    talking_to: str = ""
    pages: int = 1

    @property
    def letters_skipped(self) -> int:
        return max(0, self.pages - PAGES_SHOWN) * LETTERS_A_PAGE


class Overview(NamedTuple):
    focus: Focus
    now: datetime
    me: Portrait
    requests: list[Request]
    unread_letters: int
    friends: tuple[Friend, ...] = ()
    online: frozenset[str] = frozenset()
    blocked: tuple[Portrait, ...] = ()
    found: tuple[Portrait, ...] = ()
    letters: tuple[Letter, ...] = ()
    """The oldest first."""
    has_earlier: bool = False

    @property
    def on_show(self) -> set[str]:
        """Those whose presence is shown: friends, or on the other panel, challengers."""
        if self.focus.panel == "notifications":
            return {each.other.account_id for each in self.requests if each.kind and each.received}
        return {friend.portrait.account_id for friend in self.friends}

    @property
    def companion(self) -> Friend | None:
        """The friend whose conversation is open."""
        wanted = self.focus.talking_to
        return next((each for each in self.friends if each.portrait.account_id == wanted), None)


def look_up(connection: Connection, me: str, focus: Focus, now: datetime) -> Overview:
    if not (portrait := portraits.of(connection, {me}).get(me)):
        raise SignedOut
    both_ways = [
        request
        for received in (True, False)
        for request in requests.latest(connection, me, now, received=received, most=MOST_OPEN)
    ]
    overview = Overview(focus, now, portrait, both_ways, friends.unread(connection, me))
    if focus.panel != "social":
        return overview
    overview = overview._replace(
        friends=tuple(friends.of(connection, me)), blocked=tuple(friends.blocked_by(connection, me))
    )
    if overview.companion:
        skip = focus.letters_skipped
        most = focus.pages * LETTERS_A_PAGE - skip
        newest = letters.between(connection, me, focus.talking_to, skip, most + 1)
        return overview._replace(letters=tuple(newest[:most][::-1]), has_earlier=len(newest) > most)
    if part := searched_as(focus.search):
        return overview._replace(found=tuple(portraits.search(connection, part, me, PLAYERS_FOUND)))
    return overview
