"""The chat of an online game, and whether the opponent is connected."""

from collections.abc import AsyncGenerator, Set
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.accounts import block_queries, profile_queries
from battleship_app.accounts.profile_queries import PublicProfile
from battleship_app.accounts.public_names import ChatIsOff, require_unmuted
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.database import actions
from battleship_app.core.presence import topic
from battleship_app.core.runtime import Runtime, Service
from battleship_app.core.typed_text import message
from battleship_app.errors import Refusal
from battleship_app.games.match import Match, Mode
from battleship_app.games.protocol import Seat
from battleship_app.online import chat_queries as stored
from battleship_app.play.match import match_queries
from battleship_app.play.match.match_store import MatchStore

LONGEST_MESSAGE = 140
MESSAGES_SHOWN = 100


@dataclass(frozen=True)
class ChatLine:
    id: int
    name: str
    own: bool
    text: str


@dataclass(frozen=True)
class ChatView:
    opponent_is_here: bool
    muted: bool
    chat: list[ChatLine]
    profiles: list[PublicProfile | None]
    """A profile for each seat, or None for a guest."""
    opponent_account: str


class _Saved(NamedTuple):
    seats: dict[int, match_queries.Seated]
    """By number. That of a deleted account is left out."""
    profiles: dict[str, PublicProfile]
    muted: bool
    messages: list[stored.Message]


class GameChat(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._match_store = runtime.service(MatchStore)

    async def watch(self, tab: Caller, match_id: str) -> AsyncGenerator[ChatView, None]:
        """Yields the chat after each change. The tab counts as connected while it watches."""
        match = await self._online_match(tab, match_id)
        me = tab.person_in(match)
        mine = match.seat_of(me)
        room = topics.chat(match.series_id)

        def read(connection: Connection) -> _Saved:
            seats = match_queries.online_players(connection, match_id)
            return _Saved(
                {each.seat: each for each in seats},
                profile_queries.of(connection, {each.person_id for each in seats}),
                stored.is_muted(connection, match.series_id, me),
                stored.latest(connection, match.series_id, mine, MESSAGES_SHOWN),
            )

        with (
            self._presence.visiting(room, me),
            self._bus.subscribe(room, topic(room)) as watch,
            self._bus.subscribe(room) as chat_changes,
        ):
            saved = await self._database.read(read)
            while True:
                if chat_changes.take_change():  # and not only the opponent's presence
                    saved = await self._database.read(read)
                yield self._view(saved, mine, self._presence.people(room))
                await watch.change()

    async def say(self, tab: Caller, match_id: str, text: str) -> None:
        match = await self._online_match(tab, match_id)
        if not self._settings.chat_is_on:
            raise ChatIsOff
        if not tab.account_id:
            raise Refusal("Log in to chat.")
        line = message(text, LONGEST_MESSAGE)
        self._limits.messages.spend(tab.account_id)
        seat = match.seat_of(tab.person_in(match))
        me, opponent = tab.account_id, match.player(seat.other).person_id or ""
        now = self._clock.now()

        def save(connection: Connection) -> None:
            require_unmuted(connection, me, now)
            if block_queries.has_blocked(connection, me, opponent):
                raise Refusal("You have blocked this player, so you cannot write to them.")
            # A refusal would tell the writer that they are blocked.
            is_withheld = block_queries.has_blocked(connection, opponent, me)
            actions.claim(connection, tab.action)
            stored.add(connection, match.series_id, me, seat, line, now, is_withheld=is_withheld)

        await self._database.write(save)
        self._bus.publish(topics.chat(match.series_id))

    async def mute(self, tab: Caller, match_id: str, muted: bool) -> None:
        match = await self._online_match(tab, match_id)
        me = tab.person_in(match)

        def save(connection: Connection) -> None:
            actions.claim(connection, tab.action)
            stored.set_muted(connection, match.series_id, me, muted)

        await self._database.write(save)
        self._bus.publish(topics.chat(match.series_id))

    def _view(self, saved: _Saved, mine: Seat, present: Set[str]) -> ChatView:
        people = {number: each.person_id for number, each in saved.seats.items()}
        opponent = people.get(mine.other, "")
        lines = [
            ChatLine(number, saved.seats[seat].name, seat == mine, text)
            for number, seat, text in saved.messages
            if self._settings.chat_is_on and seat in people and (seat == mine or not saved.muted)
        ]
        return ChatView(
            opponent_is_here=opponent in present,
            muted=saved.muted,
            chat=lines,
            profiles=[saved.profiles.get(people.get(seat, "")) for seat in Seat],
            opponent_account=opponent if opponent in saved.profiles else "",
        )

    async def _online_match(self, tab: Caller, match_id: str) -> Match:
        match = await self._match_store.recent(tab, match_id)
        if match.mode is not Mode.ONLINE:
            raise Refusal("Only an online game has a chat.")
        return match
