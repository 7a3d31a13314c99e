"""Adding, removing and blocking friends. Each change is one transaction."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.accounts import block_queries, profile_queries
from battleship_app.accounts.reports.reports import add_once
from battleship_app.accounts.reports.tables import ReportRow
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.runtime import Runtime, Service
from battleship_app.errors import Refusal
from battleship_app.social import friend_queries, request_queries
from battleship_app.social.request_queries import Request, Status
from battleship_app.social.requests import SocialRequests

MOST_FRIENDS = 1000
MOST_BLOCKED = 1000


class NotAFriend(Refusal):
    def __init__(self) -> None:
        super().__init__("That player is not on your list of friends.")


class Tie(StrEnum):
    """How another account is related to the viewer."""

    STRANGER = "stranger"
    ASKED = "asked"
    """The viewer has sent them a request."""
    ASKING = "asking"
    """They have sent the viewer a request."""
    FRIEND = "friend"
    BLOCKED = "blocked"
    """The viewer has blocked them."""


class Relation(NamedTuple):
    tie: Tie
    request: Request | None = None
    """The open friend request, from either of the two."""


class Friends(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._requests = runtime.service(SocialRequests)
        self.after_block: list[Callable[[str, str], Awaitable[None]]] = []
        """Each is awaited with the ids of the blocker and the blocked, once a block is saved."""

    async def ask(self, tab: Caller, other: str) -> None:
        """Sends a friend request, or accepts the other's if they have sent one.

        It seems to work even if they have blocked or just declined the caller, who must not know.
        """
        me = tab.member
        self._limits.requests.spend(me)

        def save(connection: Connection) -> str:
            name = _name_of_another(connection, me, other)
            if block_queries.has_blocked(connection, me, other):
                raise Refusal(f"You have blocked {name}, so you cannot send them a request.")
            if friend_queries.are_friends(connection, me, other):
                raise Refusal(f"You and {name} are friends already.")
            now = self._clock.now()
            theirs, mine = _requests_between(connection, me, other, now)
            if theirs and theirs.status is Status.OPEN:
                _befriend(connection, me, theirs)
            elif not (mine and mine.status is Status.OPEN):
                self._requests.send(connection, tab, other)
            return other

        await self._requests.change(tab, save)

    async def accept(self, tab: Caller, request_id: str) -> None:
        def save(connection: Connection) -> str:
            request = self._requests.still_open(connection, tab, request_id)
            if request.kind:
                raise Refusal("That is a challenge, not a friend request.")
            _befriend(connection, tab.member, request)
            return request.other.account_id

        await self._requests.change(tab, save)

    async def remove(self, tab: Caller, other: str) -> None:
        def save(connection: Connection) -> str:
            if not self._unfriend(connection, tab.member, other):
                raise NotAFriend
            return other

        await self._requests.change(tab, save)

    async def block(self, tab: Caller, other: str, report: ReportRow | None = None) -> None:
        """Any report is saved in the same transaction."""

        def save(connection: Connection) -> str:
            _name_of_another(connection, tab.member, other)
            if len(block_queries.blocked_by(connection, tab.member)) >= MOST_BLOCKED:
                raise Refusal(f"You can block at most {MOST_BLOCKED:,} players.")
            self._unfriend(connection, tab.member, other)
            self._requests.decline_friendship(connection, tab, sender=other)
            block_queries.block(connection, tab.member, other)
            if report:
                add_once(connection, report)
            return other

        await self._requests.change(tab, save)
        if report:
            self._bus.publish(topics.ADMIN)
        for step in self.after_block:
            await step(tab.member, other)

    async def unblock(self, tab: Caller, other: str) -> None:
        def save(connection: Connection) -> str:
            if not block_queries.unblock(connection, tab.member, other):
                raise Refusal("You have not blocked that player.")
            return other

        await self._requests.change(tab, save)

    def _unfriend(self, connection: Connection, me: str, other: str) -> bool:
        request_queries.withdraw_between(connection, me, other, self._clock.now())
        return friend_queries.remove(connection, me, other)


def relation(connection: Connection, me: str, other: str, now: datetime) -> Relation:
    """The result never shows whether the other has declined or blocked `me`."""
    if block_queries.has_blocked(connection, me, other):
        return Relation(Tie.BLOCKED)
    if friend_queries.are_friends(connection, me, other):
        return Relation(Tie.FRIEND)
    for request in _requests_between(connection, me, other, now):
        if request and request.status is Status.OPEN:
            return Relation(Tie.ASKING if request.received else Tie.ASKED, request)
    return Relation(Tie.STRANGER)


def require_friend(connection: Connection, tab: Caller, other: str) -> None:
    if not friend_queries.are_friends(connection, tab.member, other):
        raise NotAFriend


def _requests_between(
    connection: Connection, me: str, other: str, now: datetime
) -> tuple[Request | None, Request | None]:
    """The friend request that `me` has received from the other, and the one sent to them."""
    return (
        request_queries.find(connection, me, now, received=True, kind=None, sender_id=other),
        request_queries.find(connection, me, now, received=False, kind=None, recipient_id=other),
    )


def _name_of_another(connection: Connection, me: str, other: str) -> str:
    both = profile_queries.of(connection, {me, other})
    if len(both) < 2:
        raise Refusal("That is you." if me == other else "There is no such player.")
    return both[other].username


def _befriend(connection: Connection, me: str, request: Request) -> None:
    other = request.other.account_id
    if max(friend_queries.count(connection, each) for each in (me, other)) >= MOST_FRIENDS:
        raise Refusal(f"Nobody can have more than {MOST_FRIENDS:,} friends.")
    request_queries.close(connection, request.id, Status.ACCEPTED, news_to=other)
    request_queries.forget_friend_request(connection, sender=me, recipient=other)
    friend_queries.add(connection, me, other)
