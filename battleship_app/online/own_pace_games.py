"""Online games with no clock: how many a person may have, and ending them without a click."""

from contextlib import suppress

from sqlalchemy import Connection

from battleship_app.core.caller import Caller
from battleship_app.core.runtime import Runtime, Service
from battleship_app.errors import Refusal
from battleship_app.games.forfeits import concede, lapse
from battleship_app.games.match import Match, WrongPhase
from battleship_app.games.records import SILENCE_TO_LAPSE, EndReason
from battleship_app.online import own_pace_queries as stored
from battleship_app.play.match import match_queries
from battleship_app.play.match.match_store import MatchStore, NoSuchGame, Rule

MOST_GAMES = 50


class OwnPaceGames(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._match_store = runtime.service(MatchStore)

    async def require_room(self, tab: Caller) -> None:
        """An early check. `within_limit` is the one that holds in a race."""
        games = await self._database.read(lambda db: stored.of(db, tab.online_id))
        if len(games) >= MOST_GAMES:
            raise Refusal(f"You have {MOST_GAMES} games with no clock. Finish or quit one first.")

    async def resign_all(self, person_id: str) -> None:
        for match_id in await self._database.read(lambda db: stored.of(db, person_id)):
            await self._end(match_id, lambda match: concede(match, match.seat_of(person_id)))

    async def abort_between(self, one: str, other: str) -> None:
        for match_id in await self._database.read(lambda db: stored.of(db, one, other)):
            await self._end(match_id, lambda match: match.finish(None, EndReason.ABORTED))

    async def end_silent(self) -> None:
        moment = self._clock.now() - SILENCE_TO_LAPSE
        while silent := await self._database.read(lambda db: stored.silent_since(db, moment)):
            for match_id in silent:
                await self._end(match_id, lapse)

    async def _end(self, match_id: str, rule: Rule) -> None:
        try:
            with suppress(WrongPhase):  # it has just ended
                await self._match_store.change_as_server(match_id, rule)
        except (match_queries.DamagedGame, NoSuchGame):
            await self._database.write(lambda db: match_queries.abort_damaged(db, match_id))


def within_limit(connection: Connection, match: Match) -> Match:
    """Refuses a new match with no clock if either player has too many."""
    if match.at_own_pace:
        for player in match.players:
            if len(stored.of(connection, player.person_id or "")) >= MOST_GAMES:
                raise Refusal(
                    f"{player.name} has {MOST_GAMES} games with no clock, which is the limit."
                )
    return match
