"""Has options checked and set-ups drawn in the process pool, in the caller's turn.

A crowded fleet can take a tenth of a second, for which the event loop would serve nobody.
"""

from collections.abc import Sequence
from concurrent.futures import BrokenExecutor

from battleship_app.computer.set_ups import Drawn, Wanted, check_and_draw
from battleship_app.errors import Refusal
from battleship_app.games.catalogue import RULEBOOKS
from battleship_app.games.match import Match
from battleship_app.games.protocol import Options, Seat
from battleship_app.services.caller import Caller
from battleship_app.services.runtime.fair_queue import Client
from battleship_app.services.runtime.runtime import Service


class CouldNotDraw(Refusal):
    def __init__(self) -> None:
        super().__init__("The server could not set the game up. Try again.")


class SetUps(Service):
    """Spend the caller's rate limit first.

    Each method raises QueueFull, CouldNotDraw, or a Refusal for options that cannot be played.
    """

    async def check(self, tab: Caller, kind: str, options: Options) -> Options:
        """Returns the options as they are to be saved."""
        return (await self.draw(tab, kind, options, [])).options

    async def draw(
        self, tab: Caller, kind: str, options: Options, wanted: Sequence[Wanted]
    ) -> Drawn:
        seeded = [(each, self._rng.getrandbits(256)) for each in wanted]
        if not RULEBOOKS[kind].has_secrets:  # there is nothing to draw, so wait for no search
            return check_and_draw(kind, options, seeded)
        client = Client(tab.address, tab.person_id)
        try:
            return await self._process_pool.run(
                kind, check_and_draw, kind, options, seeded, client=client
            )
        except BrokenExecutor as error:
            raise CouldNotDraw from error

    async def fill(self, tab: Caller, match: Match) -> Match:
        """A new match, ready to be saved: each seat that does not place by hand has its set-up."""
        seats = [seat for seat in Seat if not match.player(seat).by_hand]
        wanted = [Wanted(match.player(seat).computer_level) for seat in seats]
        drawn = await self.draw(tab, match.kind, match.options, wanted)
        match = match._replace(options=drawn.options)
        for seat, setup in zip(seats, drawn.set_ups, strict=True):
            match = match.with_set_up(seat, setup)
        return match
