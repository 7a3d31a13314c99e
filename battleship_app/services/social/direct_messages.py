"""Messages between friends. A caller names only the friend, so cannot reach others' messages."""

from sqlalchemy import Connection

from battleship_app.services.caller import Caller
from battleship_app.services.public_names import ChatIsOff, require_unmuted
from battleship_app.services.runtime.runtime import Runtime, Service
from battleship_app.services.social.friends import require_friend
from battleship_app.services.social.social_requests import SocialRequests
from battleship_app.services.typed_text import message
from battleship_app.storage import direct_messages as stored
from battleship_app.storage import friends

LONGEST_DIRECT_MESSAGE = 1000


class DirectMessages(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._requests = runtime.service(SocialRequests)

    async def send(self, tab: Caller, friend_id: str, text: str) -> None:
        if not self._settings.chat_is_on:
            raise ChatIsOff
        me, line = tab.member, message(text, LONGEST_DIRECT_MESSAGE)
        self._limits.direct_messages.spend(me)

        def save(connection: Connection) -> str:
            require_friend(connection, tab, friend_id)
            require_unmuted(connection, me, self._clock.now())
            stored.add(connection, me, friend_id, line, self._clock.now())
            friends.add_unread(connection, friend_id, me)
            return friend_id

        await self._requests.change(tab, save)

    async def mark_read(self, tab: Caller, friend_id: str) -> None:
        def save(connection: Connection) -> str:
            require_friend(connection, tab, friend_id)
            friends.mark_read(connection, tab.member, friend_id)
            return tab.member

        await self._requests.change(tab, save)
