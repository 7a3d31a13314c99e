"""What waits for a player online: a game in progress, a rematch offer or an open invite."""

from collections.abc import AsyncGenerator, Set
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import Connection

from battleship_app.errors import Refusal
from battleship_app.games.match import Match
from battleship_app.services.caller import Caller
from battleship_app.services.play.match_store import MatchStore
from battleship_app.services.runtime import topics
from battleship_app.services.runtime.bus import Bus
from battleship_app.services.runtime.clock import Clock
from battleship_app.storage import pending_games as stored
from battleship_app.storage import social_requests
from battleship_app.storage.database import Database, StorageFault


@dataclass(frozen=True)
class Pending:
    matches: list[stored.Waiting]
    invite_codes: list[str]


class PendingGames:
    def __init__(self, database: Database, match_store: MatchStore, bus: Bus, clock: Clock) -> None:
        self._database = database
        self._bus = bus
        self._clock = clock
        match_store.observers.append(self._on_match_saved)

    async def watch(self, tab: Caller) -> AsyncGenerator[Pending, None]:
        def read(connection: Connection) -> Pending:
            invites = stored.open_invites(connection, tab.people, self._clock.now())
            return Pending(stored.matches_waiting(connection, tab.people), invites)

        with self._bus.subscribe(*map(topics.pending_games, tab.people)) as watch:
            while True:
                yield await self._database.read(read)
                await watch.change()

    async def require_free(self, tab: Caller, but_for: str = "") -> None:
        """Refuses a caller who is in an online match, unless it is of the series `but_for`."""
        series_id = await self._database.read(lambda db: stored.series_played(db, tab.people))
        if series_id not in (None, but_for):
            raise Refusal("You are in an online game. Finish it first.")

    async def withdraw(self, people: Set[str]) -> None:
        """Withdraws these people's invites, challenges and rematch offers."""

        def withdraw_all(connection: Connection) -> tuple[list[str], list[str]]:
            offers = stored.close_offers(connection, people)
            codes = stored.withdraw_invites(connection, people)
            told = social_requests.withdraw_challenges(connection, people, self._clock.now())
            return [*offers, *codes, *map(topics.social, told)], stored.people_in(
                connection, offers
            )

        # If this fails, whoever accepts one is told that its sender is in another game.
        with suppress(StorageFault):
            withdrawn, others = await self._database.write(withdraw_all)
            self._bus.publish(*withdrawn)
            self.changed_for(*people, *others)

    async def close_offers_between(self, me: str, other: str) -> None:
        # If this fails, whoever accepts one is refused.
        with suppress(StorageFault):
            closed = await self._database.write(lambda db: stored.close_offers(db, {me}, other))
            self._bus.publish(*closed)
            self.changed_for(me, other)

    def changed_for(self, *people: str) -> None:
        self._bus.publish(*map(topics.pending_games, people))

    def _on_match_saved(self, match: Match) -> None:
        """Publishes when an online match starts, and any change after its end, but no move."""
        if match.is_online and (match.version == 0 or match.ending):
            self.changed_for(*match.people)
