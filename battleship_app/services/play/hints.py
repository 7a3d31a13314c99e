"""Live advice in a game against the computer. It comes from the player's own view alone."""

from collections.abc import AsyncGenerator
from concurrent.futures import BrokenExecutor
from contextlib import suppress

from battleship_app.computer.catalogue import COMPUTERS
from battleship_app.games.protocol import Json
from battleship_app.games.records import Hints
from battleship_app.services.caller import Tab
from battleship_app.services.play.match_store import Ledger
from battleship_app.services.runtime.bus import Bus
from battleship_app.services.runtime.process_pool import Thinker


class Adviser:
    def __init__(self, ledger: Ledger, bus: Bus, thinker: Thinker) -> None:
        self._ledger = ledger
        self._bus = bus
        self._thinker = thinker

    async def watch(self, tab: Tab, match_id: str) -> AsyncGenerator[Json, None]:
        """None unless the match, as saved, has its hints on."""
        advised_after: int | None = -1
        with self._bus.subscribe(match_id) as watch:
            match = await self._ledger.latest(tab, match_id)
            seat, analyst = match.seat_of(tab.person_in(match)), COMPUTERS[match.kind].analyst
            while analyst:
                game = match.game if match.hints is Hints.ON and not match.ending else None
                own_moves = sum(move.seat is seat for move in match.log) if game else None
                with suppress(BrokenExecutor):  # the next change tries again
                    if own_moves != advised_after:
                        yield game and await self._thinker.think(
                            match.kind, analyst.hint(game.view(seat), seat)
                        )
                        advised_after = own_moves
                match = await watch.change() or await self._ledger.latest(tab, match_id)
