"""Writing to a friend. A conversation is named by the other person, so it is always one's own."""

from sqlalchemy import Connection

from battleship_app.services.caller import Tab
from battleship_app.services.runtime.clock import Clock
from battleship_app.services.runtime.rate_limit import Limits
from battleship_app.services.social.friends import require_friend
from battleship_app.services.social.social_requests import Requests
from battleship_app.services.typed_text import message
from battleship_app.storage import direct_messages as stored
from battleship_app.storage import friends

LONGEST_LETTER = 1000


class Letters:
    def __init__(self, requests: Requests, limits: Limits, clock: Clock) -> None:
        self._requests = requests
        self._limits = limits
        self._clock = clock

    async def send(self, tab: Tab, friend_id: str, text: str) -> None:
        me, line = tab.member, message(text, LONGEST_LETTER)
        await self._limits.letters.spend(me)

        def save(connection: Connection) -> str:
            require_friend(connection, tab, friend_id)
            stored.add(connection, me, friend_id, line, self._clock.now())
            friends.note_letter(connection, friend_id, me)
            return friend_id

        await self._requests.change(tab, save)

    async def mark_read(self, tab: Tab, friend_id: str) -> None:
        def save(connection: Connection) -> str:
            require_friend(connection, tab, friend_id)
            friends.mark_read(connection, tab.member, friend_id)
            return tab.member

        await self._requests.change(tab, save)
