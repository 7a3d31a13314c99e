"""Adding, removing and blocking friends. Each change is one transaction."""

from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.errors import Refusal
from battleship_app.services.caller import Caller
from battleship_app.services.runtime.runtime import Runtime, Service
from battleship_app.services.social.social_requests import SocialRequests
from battleship_app.storage import blocks, friends, public_profile, social_requests
from battleship_app.storage.social_requests import Request, Status

MOST_FRIENDS = 1000
MOST_BLOCKED = 1000
ASK_AGAIN_AFTER = timedelta(days=1)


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
        """Sends a friend request, or accepts the other's if they have sent one."""
        me = tab.member
        self._limits.requests.spend(me)

        def save(connection: Connection) -> str:
            name = _name_of_another(connection, me, other)
            if blocks.blocks_among(connection, {me, other}):
                raise Refusal(f"You cannot send {name} a request.")
            if friends.are_friends(connection, me, other):
                raise Refusal(f"You and {name} are friends already.")
            now = self._clock.now()
            theirs, mine = _requests_between(connection, me, other, now)
            if theirs and theirs.status is Status.OPEN:
                _befriend(connection, me, theirs)
            elif mine and mine.status is Status.DECLINED and now < mine.sent_at + ASK_AGAIN_AFTER:
                raise Refusal(f"You have asked {name} within the last day. Try again later.")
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

    async def block(self, tab: Caller, other: str) -> None:
        def save(connection: Connection) -> str:
            _name_of_another(connection, tab.member, other)
            if len(blocks.blocked_by(connection, tab.member)) >= MOST_BLOCKED:
                raise Refusal(f"You can block at most {MOST_BLOCKED:,} players.")
            self._unfriend(connection, tab.member, other)
            social_requests.forget(connection, sender=other, recipient=tab.member)
            blocks.block(connection, tab.member, other)
            return other

        await self._requests.change(tab, save)
        for step in self.after_block:
            await step(tab.member, other)

    async def unblock(self, tab: Caller, other: str) -> None:
        def save(connection: Connection) -> str:
            if not blocks.unblock(connection, tab.member, other):
                raise Refusal("You have not blocked that player.")
            return other

        await self._requests.change(tab, save)

    def _unfriend(self, connection: Connection, me: str, other: str) -> bool:
        social_requests.withdraw_between(connection, me, other, self._clock.now())
        return friends.remove(connection, me, other)


def relation(connection: Connection, me: str, other: str, now: datetime) -> Relation:
    """An account that has declined or blocked `me` shows as a stranger, so `me` cannot tell."""
    if blocks.has_blocked(connection, me, other):
        return Relation(Tie.BLOCKED)
    if friends.are_friends(connection, me, other):
        return Relation(Tie.FRIEND)
    for request in _requests_between(connection, me, other, now):
        if request and request.status is Status.OPEN:
            return Relation(Tie.ASKING if request.received else Tie.ASKED, request)
    return Relation(Tie.STRANGER)


def require_friend(connection: Connection, tab: Caller, other: str) -> None:
    if not friends.are_friends(connection, tab.member, other):
        raise NotAFriend


def _requests_between(
    connection: Connection, me: str, other: str, now: datetime
) -> tuple[Request | None, Request | None]:
    """The friend request that `me` has received from the other, and the one sent to them."""
    return (
        social_requests.find(connection, me, now, received=True, kind=None, sender_id=other),
        social_requests.find(connection, me, now, received=False, kind=None, recipient_id=other),
    )


def _name_of_another(connection: Connection, me: str, other: str) -> str:
    both = public_profile.of(connection, {me, other})
    if len(both) < 2:
        raise Refusal("That is you." if me == other else "There is no such player.")
    return both[other].username


def _befriend(connection: Connection, me: str, request: Request) -> None:
    other = request.other.account_id
    if max(friends.count(connection, each) for each in (me, other)) >= MOST_FRIENDS:
        raise Refusal(f"Nobody can have more than {MOST_FRIENDS:,} friends.")
    social_requests.close(connection, request.id, Status.ACCEPTED, news_to=other)
    friends.add(connection, me, other)
