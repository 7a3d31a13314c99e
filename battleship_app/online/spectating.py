"""Watching a friend's online game."""

from collections.abc import AsyncGenerator

from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.runtime import Runtime, Service
from battleship_app.games.match import Match, Mode
from battleship_app.games.match_view import MatchView, spectators_view
from battleship_app.play.match.match_store import MatchStore, NoSuchGame
from battleship_app.social import friend_queries


class Spectating(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._match_store = runtime.service(MatchStore)

    async def watch(self, tab: Caller, match_id: str) -> AsyncGenerator[MatchView, None]:
        """Raises NoSuchGame, also once the friendship ends."""
        with self._bus.subscribe(match_id, topics.social(tab.account_id)) as watch:
            match = await self._admit(tab, match_id)
            while True:
                yield spectators_view(self._match_store.timed(match))
                match = await watch.change() or await self._admit(tab, match_id)

    async def _admit(self, tab: Caller, match_id: str) -> Match:
        friend = await self._database.read(
            lambda db: friend_queries.seated_in(db, match_id, tab.account_id)
        )
        if friend is None:
            raise NoSuchGame
        match = await self._match_store.read(match_id)
        if match.mode is not Mode.ONLINE:  # a hunt's shots would give its fleet away
            raise NoSuchGame
        return match
