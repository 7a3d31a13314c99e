"""Decides who is notified, and when. A notice is only a hint, so one may be lost in a restart."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

from sqlalchemy import Connection

from battleship_app.accounts import account_queries
from battleship_app.core import topics
from battleship_app.core.caller import Caller, SignedOut
from battleship_app.core.database import actions
from battleship_app.core.runtime import Runtime, Service
from battleship_app.errors import Refusal
from battleship_app.games.match import Match, Mode
from battleship_app.games.match_view import MatchView, view_for
from battleship_app.games.protocol import Seat
from battleship_app.games.records import Offer
from battleship_app.online import own_pace_queries
from battleship_app.online.notices import notice_text
from battleship_app.online.notices import subscription_queries as stored
from battleship_app.online.notices.notice_text import PushNotice
from battleship_app.online.notices.push_sender import Delivery, PushSender
from battleship_app.online.notices.subscription_queries import Subscription
from battleship_app.online.tables import PushSubscriptionRow
from battleship_app.play.match.match_store import MatchStore
from battleship_app.play.match.new_match import Plan

DELAY_SECONDS = 3
"""Long enough for a refresh, or for an invite's page to go on to its game."""
MOST_WAITING = 10_000
MOST_TRIES = 3

log = logging.getLogger(__name__)


class Notices(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._match_store = runtime.service(MatchStore)
        self._sender = runtime.service(PushSender)
        self._waiting: dict[tuple[str, str], asyncio.Task[None]] = {}
        """By the reader and the notice's tag."""

    async def subscribe(
        self, tab: Caller, endpoint: str, p256dh: str, auth: str, site: str
    ) -> None:
        """`site` is the site's public address."""
        self._limits.subscriptions.spend(tab.person_id)
        subscription = Subscription(
            tab.person_id, endpoint, p256dh, auth, urlsplit(site).hostname or "", None
        )
        await self._sender.check(subscription)
        row = PushSubscriptionRow(
            guest_id=tab.person_id,
            session_id=tab.session_id or None,
            endpoint=endpoint,
            p256dh=p256dh,
            auth=auth,
            site_host=subscription.site_host,
        )

        def save(connection: Connection) -> None:
            now = self._clock.now()
            actions.claim(connection, tab.action)
            sessions = account_queries.SESSION
            if tab.session_id and not account_queries.owner_of(
                connection, sessions, tab.session_id, now
            ):
                raise SignedOut
            stored.save(connection, row, now)

        await self._database.write(save)
        self._bus.publish(topics.pending_games(tab.person_id))

    async def unsubscribe(self, tab: Caller) -> None:
        def save(connection: Connection) -> None:
            if stored.coverage(connection, tab) is stored.Coverage.NONE:
                raise Refusal("This browser is not being notified.")
            actions.claim(connection, tab.action)
            stored.end_for_browser(connection, tab.person_id)

        await self._database.write(save)
        self._bus.publish(topics.pending_games(tab.person_id))

    def note_change(self, before: Match | None, match: Match, tab: Caller | None) -> None:
        if match.mode is not Mode.ONLINE:
            return
        for seat in Seat:
            is_own_doing = tab and match.player(seat).person_id in tab.people
            if not is_own_doing and (words := _news_for(seat, before, match)):
                self._tell_player(match, seat, words)

    def tell_accepted(self, match: Match, what: str) -> None:
        self._tell_player(match, Seat.ONE, lambda view: notice_text.accepted(view, what))

    def tell_challenged(self, tab: Caller, friend_id: str, plan: Plan) -> None:
        self._tell(friend_id, notice_text.challenged(tab.username, tab.member, plan), None)

    async def close(self) -> None:
        for task in self._waiting.values():
            task.cancel()
        await self._sender.close()

    def _tell_player(
        self, match: Match, seat: Seat, words: Callable[[MatchView], PushNotice]
    ) -> None:
        person_id = match.player(seat).person_id or ""
        if not self._is_looking(person_id, match):
            self._tell(person_id, words(view_for(match, person_id)), match.id)

    def _tell(self, person_id: str, notice: PushNotice, match_id: str | None) -> None:
        """It returns at once. The notice is dropped if its reader has come to the match by then."""
        key = person_id, notice.tag
        if outdated := self._waiting.pop(key, None):
            outdated.cancel()
        if len(self._waiting) < MOST_WAITING:
            self._waiting[key] = asyncio.create_task(self._deliver(person_id, notice, match_id))

    async def _deliver(self, person_id: str, notice: PushNotice, match_id: str | None) -> None:
        try:
            await self._clock.sleep(DELAY_SECONDS)
            with suppress(Refusal):  # the database is down, or the match is damaged
                await self._send_to_all(person_id, notice, match_id)
        except Exception:
            log.exception("A notice could not be sent")
        finally:
            if self._waiting.get((person_id, notice.tag)) is asyncio.current_task():
                del self._waiting[person_id, notice.tag]

    async def _send_to_all(self, person_id: str, notice: PushNotice, match_id: str | None) -> None:
        done: set[str] = set()
        for _ in range(MOST_TRIES):
            # Read for each try, since a subscription may have ended during a pause.
            found = await self._database.read(
                lambda db: stored.of(db, person_id, self._clock.now())
            )
            left = [each for each in found if each.endpoint not in done]
            match = await self._match_store.read(match_id) if left and match_id else None
            if match and self._is_looking(person_id, match):
                return
            results = await asyncio.gather(*(self._send(each, notice) for each in left))
            paused = [
                each
                for each, result in zip(left, results, strict=True)
                if result is Delivery.PAUSED
            ]
            if not paused:
                return
            done |= {each.endpoint for each in left if each not in paused}
            await self._clock.sleep(max(map(self._sender.pause_left, paused)))

    async def _send(self, subscription: Subscription, notice: PushNotice) -> Delivery:
        people = {subscription.guest_id, subscription.account_id or subscription.guest_id}
        due = await self._database.read(lambda db: own_pace_queries.due(db, people))
        body = json.dumps(notice._asdict() | {"count": len(due)}, ensure_ascii=False).encode()
        result = await self._sender.send(subscription, body, topic=notice.tag)
        if result is Delivery.GONE:
            await self._database.write(lambda db: stored.remove(db, endpoint=subscription.endpoint))
            self._bus.publish(topics.pending_games(subscription.guest_id))
        return result

    def _is_looking(self, person_id: str, match: Match) -> bool:
        # A page that waits for the opponent is in the match's own room even in the background.
        room = topics.attendance_room(match.id) if match.is_unseated else match.id
        return person_id in self._presence.people(room)


def _news_for(
    seat: Seat, before: Match | None, match: Match
) -> Callable[[MatchView], PushNotice] | None:
    if match.ending and before and not before.ending:
        return None if match.waits_until else notice_text.ended
    if not match.at_own_pace:
        return None
    if before and before.offer != match.offer == Offer(seat.other):
        return notice_text.rematch_offered
    if match.is_due(seat) and not (before and before.is_due(seat)):
        return notice_text.your_turn
    return None
