"""What friend requests and challenges have in common: being sent, declined and withdrawn."""

import json
from collections.abc import Callable
from datetime import timedelta

from sqlalchemy import Connection

from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.database import actions
from battleship_app.core.runtime import Service
from battleship_app.core.tokens import new_id
from battleship_app.errors import Refusal
from battleship_app.play.match.new_match import Plan
from battleship_app.social import request_queries as stored
from battleship_app.social.request_queries import Request, Status
from battleship_app.social.tables import RequestRow

FRIEND_REQUEST_LIFETIME = timedelta(days=30)
ASK_AGAIN_AFTER = timedelta(days=1)
MOST_OPEN = 100
"""The most open requests from one sender, and the most received ones that are listed."""

_CLOSED = {
    Status.ACCEPTED: "has been accepted already",
    Status.DECLINED: "has been declined",
    Status.WITHDRAWN: "was withdrawn",
    Status.EXPIRED: "has expired",
}


class Closed(Refusal):
    pass


class SocialRequests(Service):
    async def decline(self, tab: Caller, request_id: str) -> None:
        def save(connection: Connection) -> str:
            request = self.still_open(connection, tab, request_id)
            sender = request.other.account_id
            if request.kind:
                stored.close(connection, request_id, Status.DECLINED, news_to=sender)
            else:
                self.decline_friendship(connection, tab, sender)
            return sender

        await self.change(tab, save)

    def decline_friendship(self, connection: Connection, tab: Caller, sender: str) -> None:
        """Declines their open friend request, if there is one. They are not told."""
        held_until = self._clock.now() + ASK_AGAIN_AFTER
        stored.decline_friendship(connection, sender, tab.member, held_until)

    async def withdraw(self, tab: Caller, request_id: str) -> None:
        def save(connection: Connection) -> str:
            request = self.still_open(connection, tab, request_id, received=False)
            stored.close(connection, request_id, Status.WITHDRAWN)
            return request.other.account_id

        await self.change(tab, save)

    async def mark_seen(self, tab: Caller) -> None:
        await self._database.write(lambda db: stored.mark_seen(db, tab.member, self._clock.now()))
        self._bus.publish(topics.social(tab.member))

    async def change(self, tab: Caller, save: Callable[[Connection], str]) -> None:
        """Runs `save` in a transaction, then notifies the caller and the id that it returns."""
        me = tab.member

        def save_once(connection: Connection) -> str:
            actions.claim(connection, tab.action)
            return save(connection)

        other = await self._database.write(save_once)
        self._bus.publish(topics.social(me), topics.social(other))

    def send(self, connection: Connection, tab: Caller, to: str, plan: Plan | None = None) -> None:
        """Saves a challenge to the plan's game, or without a plan, a friend request."""
        now = self._clock.now()
        sent = stored.latest(connection, tab.member, now, received=False, most=MOST_OPEN)
        if sum(each.status is Status.OPEN for each in sent) >= MOST_OPEN:
            raise Refusal(f"{MOST_OPEN} requests of yours are unanswered. Withdraw one first.")
        request = RequestRow(
            id=new_id(),
            sender_id=tab.member,
            recipient_id=to,
            status=Status.OPEN,
            news_to=to,
            sent_at=now,
            expires_at=now + (plan.invite_lifetime if plan else FRIEND_REQUEST_LIFETIME),
        )
        if plan:
            request.kind = plan.kind
            request.by_hand = plan.by_hand
            request.clock = plan.clock
            request.options = json.dumps(plan.options)
        stored.add(connection, request)

    def find(
        self, connection: Connection, tab: Caller, request_id: str, *, received: bool = True
    ) -> Request:
        """Raises Closed both for a wrong id and for somebody else's request."""
        now = self._clock.now()
        if request := stored.find(connection, tab.member, now, received=received, id=request_id):
            return request
        raise Closed("There is no such request any more.")

    def still_open(
        self, connection: Connection, tab: Caller, request_id: str, *, received: bool = True
    ) -> Request:
        request = self.find(connection, tab, request_id, received=received)
        if request.status is not Status.OPEN:
            what = "challenge" if request.kind else "friend request"
            raise Closed(f"That {what} {_CLOSED[request.status]}.")
        return request


def plan_of(request: Request) -> Plan | None:
    """The game that a challenge is for, or None for a friend request."""
    if not (request.kind and request.options):
        return None
    options = json.loads(request.options)
    return Plan(request.kind, options, by_hand=request.by_hand, clock=request.clock)
