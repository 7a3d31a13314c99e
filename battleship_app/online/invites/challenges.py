"""Challenging a friend to a game. Once a live game begins, other live challenges are withdrawn."""

from sqlalchemy import Connection

from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.runtime import Runtime, Service
from battleship_app.errors import Refusal
from battleship_app.games.match import Match
from battleship_app.games.records import Player
from battleship_app.online.notices.notices import Notices
from battleship_app.online.pending_games import PendingGames
from battleship_app.online.seating import Seating
from battleship_app.play.match.new_match import Plan, SetUps
from battleship_app.social import request_queries as stored
from battleship_app.social.friends import require_friend
from battleship_app.social.requests import SocialRequests, plan_of


class Challenges(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._notices = runtime.service(Notices)
        self._pending_games = runtime.service(PendingGames)
        self._requests = runtime.service(SocialRequests)
        self._seating = runtime.service(Seating)
        self._set_ups = runtime.service(SetUps)

    async def send(self, tab: Caller, friend_id: str, plan: Plan) -> None:
        self._limits.requests.spend(tab.member)
        await self._pending_games.require_room(tab, plan)
        await self._set_ups.check(tab, plan.kind, plan.options)

        def save(connection: Connection) -> str:
            require_friend(connection, tab, friend_id)
            self._requests.send(connection, tab, friend_id, plan)
            return friend_id

        await self._requests.change(tab, save)
        self._notices.tell_challenged(tab, friend_id, plan)

    async def accept(self, tab: Caller, request_id: str, *, by_hand: bool | None = None) -> str:
        """Returns the new match's id, also on a repeat.

        `by_hand` is the caller's own placement. Without it, they place as the challenger does.
        """
        request = await self._database.read(lambda db: self._requests.find(db, tab, request_id))
        if request.match_id:
            return request.match_id
        if not (plan := plan_of(request)):
            raise Refusal("That is a friend request, not a challenge.")
        await self._pending_games.require_room(tab, plan)
        sender = request.other.account_id
        if by_hand is None:
            by_hand = plan.by_hand
        players = (
            Player(sender, name=request.other.username, by_hand=plan.by_hand),
            Player(tab.member, name=tab.username, by_hand=by_hand),
        )
        news_to = None if self._presence.people(topics.online_room(sender)) else sender

        def claim(connection: Connection, match: Match) -> None:
            self._requests.still_open(connection, tab, request_id)
            stored.close(
                connection, request_id, stored.Status.ACCEPTED, news_to=news_to, match_id=match.id
            )

        match = await self._seating.create_match(
            tab, plan, players, rated=plan.can_be_rated, claim=claim, action=tab.action
        )
        self._bus.publish(*map(topics.social, match.people))
        self._notices.tell_accepted(match, "challenge")
        return match.id
