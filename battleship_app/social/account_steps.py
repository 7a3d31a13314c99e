"""What friends and direct messages add to changing, deleting and reporting an account."""

from sqlalchemy import Connection

from battleship_app.accounts import account_queries
from battleship_app.accounts.reports.reports import LINES_EACH_SIDE, Line, Subject
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.runtime import Service
from battleship_app.play.match import match_queries
from battleship_app.social import direct_messages, friend_queries


class SocialAccountSteps(Service):
    def contact_topics(self, connection: Connection, account_id: str) -> list[str]:
        """The topics of all the social feeds that show this account."""
        return [topics.social(each) for each in friend_queries.contacts_of(connection, account_id)]

    def watched_players(
        self, connection: Connection, tab: Caller, match_id: str
    ) -> list[match_queries.Seated]:
        """The players of a match that the caller may watch, as a friend of one of them."""
        may_watch = friend_queries.seated_in(connection, match_id, tab.account_id)
        return match_queries.online_players(connection, match_id) if may_watch else []

    async def reported_friend(
        self, tab: Caller, friend_id: str, message_id: int | None
    ) -> Subject | None:
        """The sender of a direct message, with the messages around it."""
        assert message_id is not None

        def read(connection: Connection) -> Subject | None:
            said = direct_messages.around(
                connection, tab.member, friend_id, message_id, LINES_EACH_SIDE
            )
            friend = account_queries.find(connection, person_id=friend_id)
            is_theirs = any(each.id == message_id and each.sender_id == friend_id for each in said)
            if not (friend and is_theirs):
                return None
            names = {tab.member: tab.username, friend_id: friend.username}
            lines = (Line(names[each.sender_id], each.text, each.id == message_id) for each in said)
            return Subject(friend_id, friend.username, tuple(lines))

        return await self._database.read(read)
