"""What a shot in a contest does besides: it moves the table, makes news, and may end the round."""

import asyncio
from contextlib import suppress

from sqlalchemy import Connection

from battleship_app.contests import closing, contest_queries, hunt_queries
from battleship_app.contests.table.contest_tables import ContestTables
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.database.database import StorageFault
from battleship_app.core.runtime import Runtime, Service
from battleship_app.games.battleship.battle import Battle
from battleship_app.games.hunts import is_daily
from battleship_app.games.match import Match


class ContestShots(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._tables = runtime.service(ContestTables)
        self._saving: set[asyncio.Task[None]] = set()

    def note_change(self, before: Match | None, match: Match, _: Caller | None) -> None:
        code = match.contest_id
        if not code or is_daily(code):
            return
        assert isinstance(match.game, Battle)
        is_shot = before is not None and len(match.log) > len(before.log)
        if is_shot and (sunk := match.game.volleys[-1].shots[-1].sunk):
            # The shooter does not wait for it.
            self._saving.add(
                task := asyncio.create_task(self._save_sinking(code, match, sunk.name))
            )
            task.add_done_callback(self._saving.discard)
        else:
            self._tables.announce(code, is_news=match.ending is not None)

    async def _save_sinking(self, code: str, match: Match, ship: str) -> None:
        def save(connection: Connection) -> bool:
            now = self._clock.now()
            at_ms = round(1000 * now.timestamp())
            hunt_queries.change(connection, match.id, sunk_name=ship, sunk_at_ms=at_ms)
            if match.ending and (contest := contest_queries.find(connection, code)):
                return closing.close_soon_if_finished(connection, contest, now)
            return False

        with suppress(StorageFault):  # then there is no news, and the maker closes the contest
            if await self._database.write(save):
                self._bus.publish(topics.end_screens(code))
        self._tables.announce(code, is_news=match.ending is not None)
