"""Creates a match from a plan, and draws its set-ups."""

from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from datetime import timedelta

from battleship_app.computer.levels import Level
from battleship_app.computer.set_ups import Drawn, Wanted, check_and_draw
from battleship_app.core.caller import Caller
from battleship_app.core.fair_queue import Client
from battleship_app.core.runtime import Service
from battleship_app.core.tokens import new_id
from battleship_app.errors import Refusal
from battleship_app.games.catalogue import RULEBOOKS
from battleship_app.games.match import Match
from battleship_app.games.protocol import Json, Options, Seat
from battleship_app.games.records import TURN_SECONDS, Player, Timing


@dataclass(frozen=True)
class Plan:
    """The choices for a new game."""

    kind: str
    options: Options
    level: Level | None = None
    """The computer's level, or None for two people."""
    by_hand: bool = False
    clock: bool = False
    name: str = ""
    player_names: tuple[str, str] = ("", "")
    side_by_side: bool = False
    """It applies only to two at one screen."""

    @property
    def can_be_rated(self) -> bool:
        """Whether it has a clock and the standard options, which two accounts play for ratings."""
        plain = RULEBOOKS[self.kind].rated_options(self.options)
        return self.clock and plain == plain | dict(self.options)

    @property
    def invite_lifetime(self) -> timedelta:
        """How long an invite or a challenge to this game can be accepted."""
        return timedelta(days=1 if self.clock else 7)


def new_series(plan: Plan, players: tuple[Player, Player], *, rated: bool = False) -> Match:
    """Its first match, for `SetUps.fill` to check and complete."""
    match_id = new_id()
    return Match(
        match_id,
        match_id,
        plan.kind,
        plan.options,
        players,
        name=plan.name,
        timing=Timing(TURN_SECONDS if plan.clock else None),
        rated=rated,
        side_by_side=plan.side_by_side and players[0].person_id == players[1].person_id,
    )


class CouldNotDraw(Refusal):
    def __init__(self) -> None:
        super().__init__("The server could not set the game up. Try again.")


class SetUps(Service):
    """Checks options and draws set-ups in the process pool: a crowded fleet can take 0.1 s.

    Spend the caller's rate limit first. Each method raises QueueFull, CouldNotDraw, or a Refusal
    for options that cannot be played.
    """

    async def check(self, tab: Caller, kind: str, options: Options) -> Options:
        """Returns the options as they are to be saved."""
        return (await self.draw(tab, kind, options, [])).options

    async def draw(
        self, tab: Caller, kind: str, options: Options, wanted: Sequence[Wanted]
    ) -> Drawn:
        return await self._draw(Client(tab.address, tab.person_id), kind, options, wanted)

    async def fill(self, tab: Caller, match: Match) -> Match:
        """A new match, ready to be saved: each seat that does not place by hand has its set-up."""
        seats = [seat for seat in Seat if not match.player(seat).by_hand]
        wanted = [Wanted(match.player(seat).computer_level) for seat in seats]
        drawn = await self.draw(tab, match.kind, match.options, wanted)
        match = match._replace(options=drawn.options)
        for seat, setup in zip(seats, drawn.set_ups, strict=True):
            match = match.with_set_up(seat, setup)
        return match

    async def complete_drafts(self, match: Match) -> list[Json]:
        """For the placing clock: each seat's draft, completed at random."""
        wanted = [Wanted(draft=player.draft) for player in match.players]
        client = Client(person=min(match.people))
        return (await self._draw(client, match.kind, match.options, wanted)).set_ups

    async def _draw(
        self, client: Client, kind: str, options: Options, wanted: Sequence[Wanted]
    ) -> Drawn:
        seeded = [(each, self._rng.getrandbits(256)) for each in wanted]
        if not RULEBOOKS[kind].has_secrets:  # there is nothing slow to do, so skip the queue
            return check_and_draw(kind, options, seeded)
        try:
            return await self._process_pool.run(
                kind, check_and_draw, kind, options, seeded, client=client
            )
        except BrokenExecutor as error:
            raise CouldNotDraw from error
