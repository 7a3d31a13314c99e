"""Messages between friends. A caller names only the friend, so cannot reach others' messages."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, func, insert, select

from battleship_app.accounts.account_queries import ACCOUNT
from battleship_app.accounts.profile_queries import PUBLIC_PROFILES, PublicProfile
from battleship_app.accounts.public_names import ChatIsOff, require_unmuted
from battleship_app.core.caller import Caller
from battleship_app.core.database.excerpts import rows_around
from battleship_app.core.database.tables import table
from battleship_app.core.runtime import Runtime, Service
from battleship_app.core.typed_text import message
from battleship_app.social import friend_queries
from battleship_app.social.friend_queries import FRIEND
from battleship_app.social.friends import require_friend
from battleship_app.social.requests import SocialRequests
from battleship_app.social.tables import DirectMessageRow

DIRECT_MESSAGE = table(DirectMessageRow)
LONGEST_DIRECT_MESSAGE = 1000
REPORTABLE_FOR = timedelta(days=30)
"""A former friend's messages can be opened until their last one is this old."""


class DirectMessage(NamedTuple):
    id: int
    sender_id: str
    text: str
    sent_at: datetime


class DirectMessages(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._requests = runtime.service(SocialRequests)

    async def send(self, tab: Caller, friend_id: str, text: str) -> None:
        if not self._settings.chat_is_on:
            raise ChatIsOff
        me = tab.member
        line = message(text, LONGEST_DIRECT_MESSAGE)
        self._limits.direct_messages.spend(me)

        def save(connection: Connection) -> str:
            require_friend(connection, tab, friend_id)
            require_unmuted(connection, me, self._clock.now())
            add(connection, me, friend_id, line, self._clock.now())
            friend_queries.add_unread(connection, friend_id, me)
            return friend_id

        await self._requests.change(tab, save)

    async def mark_read(self, tab: Caller, friend_id: str) -> None:
        def save(connection: Connection) -> str:
            require_friend(connection, tab, friend_id)
            friend_queries.mark_read(connection, tab.member, friend_id)
            return tab.member

        await self._requests.change(tab, save)


def add(connection: Connection, sender: str, recipient: str, text: str, now: datetime) -> None:
    row = {"sender_id": sender, "recipient_id": recipient, "text": text, "sent_at": now}
    connection.execute(insert(DIRECT_MESSAGE), row)


def between(
    connection: Connection, one: str, other: str, skip: int, most: int
) -> list[DirectMessage]:
    """The newest first."""
    found = _between(one, other).order_by(DIRECT_MESSAGE.c.id.desc())
    return [DirectMessage(*row) for row in connection.execute(found.offset(skip).limit(most))]


def around(
    connection: Connection, one: str, other: str, message_id: int, each_side: int
) -> list[DirectMessage]:
    rows = rows_around(connection, _between(one, other), message_id, each_side)
    return [DirectMessage(*row) for row in rows]


def last_id(connection: Connection, sender: str, recipient: str) -> int | None:
    sent = DIRECT_MESSAGE.c.sender_id == sender, DIRECT_MESSAGE.c.recipient_id == recipient
    return connection.scalar(select(func.max(DIRECT_MESSAGE.c.id)).where(*sent))


def former_friends(connection: Connection, me: str, now: datetime) -> list[PublicProfile]:
    """Those who have lately written to `me`, and are no longer friends.

    Their messages stay within reach, or a writer could escape a report by ending the friendship.
    """
    writers = select(DIRECT_MESSAGE.c.sender_id).where(
        DIRECT_MESSAGE.c.recipient_id == me, DIRECT_MESSAGE.c.sent_at > now - REPORTABLE_FOR
    )
    friends = select(FRIEND.c.friend_id).where(FRIEND.c.account_id == me)
    found = PUBLIC_PROFILES.where(
        ACCOUNT.c.person_id.in_(writers), ACCOUNT.c.person_id.not_in(friends)
    )
    return [PublicProfile(*row) for row in connection.execute(found.order_by(ACCOUNT.c.search_key))]


def _between(one: str, other: str) -> Select[*tuple[Any, ...]]:
    pair = (
        DIRECT_MESSAGE.c.sender_id.in_((one, other)),
        DIRECT_MESSAGE.c.recipient_id.in_((one, other)),
    )
    return select(*DIRECT_MESSAGE.c[DirectMessage._fields]).where(*pair)
