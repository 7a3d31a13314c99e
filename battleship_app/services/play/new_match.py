"""Creates a match from a plan."""

from dataclasses import dataclass

from battleship_app.computer.levels import Level
from battleship_app.games.catalogue import RULEBOOKS
from battleship_app.games.match import Match
from battleship_app.games.protocol import Options
from battleship_app.games.records import Player
from battleship_app.games.timing import TURN_SECONDS, Timing
from battleship_app.services.tokens import new_id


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
    def is_plain(self) -> bool:
        """Whether it has the standard options, which two accounts play for their ratings."""
        plain = RULEBOOKS[self.kind].rated_options(self.options)
        return plain == plain | dict(self.options)


def new_series(plan: Plan, players: tuple[Player, Player], *, rated: bool = False) -> Match:
    """Its first match, for `SetUps.fill` to check and complete."""
    match_id, timing = new_id(), Timing(TURN_SECONDS if plan.clock else None)
    return Match(
        match_id,
        match_id,
        plan.kind,
        plan.options,
        players,
        name=plan.name,
        timing=timing,
        rated=rated,
        side_by_side=plan.side_by_side and players[0].person_id == players[1].person_id,
    )
