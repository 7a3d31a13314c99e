"""Hints in a game against the computer. They are computed from the player's own view alone."""

from collections.abc import AsyncGenerator
from concurrent.futures import BrokenExecutor
from contextlib import suppress

from battleship_app.computer.catalogue import COMPUTERS
from battleship_app.core.caller import Caller
from battleship_app.core.fair_queue import Client
from battleship_app.core.runtime import Runtime, Service
from battleship_app.errors import Refusal
from battleship_app.games.match import Match
from battleship_app.games.match_view import MatchView
from battleship_app.games.openness import take_nudge
from battleship_app.games.protocol import Json, Seat
from battleship_app.games.records import Hints
from battleship_app.play.match.match_store import MatchStore
from battleship_app.play.match.matches import at_step


class LiveHints(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._match_store = runtime.service(MatchStore)

    async def watch(self, tab: Caller, match_id: str) -> AsyncGenerator[Json, None]:
        """Yields a hint after each move that changes it, or None while hints are off.

        Raises QueueFull.
        """
        client = Client(tab.address, tab.person_id)
        # The number of such moves that the last hint was for. None means that hints were off.
        advised_after: int | None = -1
        with self._bus.subscribe(match_id) as watch:
            match = await self._match_store.latest(tab, match_id)
            seat = match.seat_of(tab.person_in(match))
            analyst = COMPUTERS[match.kind].analyst
            movers = set(Seat) if analyst.hint_follows_opponent else {seat}
            while True:
                game = match.game if match.hints is Hints.ON and not match.ending else None
                moves = sum(move.seat in movers for move in match.log) if game else None
                with suppress(BrokenExecutor):  # the next change tries again
                    if moves != advised_after:
                        if game:
                            task = analyst.hint(game.view(seat), seat)
                            yield await self._process_pool.run(match.kind, task, client=client)
                        else:
                            yield None
                        advised_after = moves
                match = await watch.change() or await self._match_store.latest(tab, match_id)

    async def nudge(self, tab: Caller, match_id: str, step: int) -> tuple[MatchView, Json]:
        """A hint for this move alone. The game is marked only once there is a hint to give."""

        def take(match: Match) -> Match:
            return take_nudge(at_step(match, tab, step), match.seat_of(tab.person_in(match)))

        match = take(await self._match_store.latest(tab, match_id))
        assert match.game
        task = COMPUTERS[match.kind].analyst.nudge(match.game.view(match.to_act), match.to_act)
        try:
            nudge = await self._process_pool.run(
                match.kind, task, client=Client(tab.address, tab.person_id)
            )
        except BrokenExecutor as error:
            raise Refusal("The hint could not be worked out. Try again.") from error
        marked = await self._match_store.change(tab, match_id, take)
        return self._match_store.view(marked, tab), nudge
