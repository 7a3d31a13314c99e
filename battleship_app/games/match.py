"""A match: one game, the two players who sit at it, and its place in their series."""

from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import Any, Self

from battleship_app.games.catalogue import RULEBOOKS
from battleship_app.games.protocol import Game, Json, Options, Refusal, Seat


class Phase(StrEnum):
    HANDOVER = "handover"
    TURN = "turn"
    OVER = "over"


class EndReason(StrEnum):
    PLAYED_OUT = "played out"


class WrongPhase(Refusal):
    """The request belongs to another phase of the match."""


_EXPLAIN_PHASE = {
    Phase.HANDOVER: "The boards are hidden. Press “Show my boards” first.",
    Phase.TURN: "This turn has already begun.",
    Phase.OVER: "This game is over.",
}


@dataclass(frozen=True)
class Ending:
    winner: Seat
    reason: EndReason


@dataclass(frozen=True)
class Player:
    person_id: str
    setup: Json
    earlier_wins: int = 0


@dataclass(frozen=True)
class MatchView:
    """What a screen may show. It is built up from the match, never cut down from it."""

    match_id: str
    version: int
    phase: Phase
    seat: Seat
    """Who moves now or next; once the match is over, the winner."""
    moves: int
    names: tuple[str, str]
    wins: tuple[int, int]
    rematch_id: str | None
    game: Any


@dataclass(frozen=True)
class Match:
    id: str
    series_id: str
    kind: str
    options: Options
    players: tuple[Player, Player]
    first: Seat
    game: Game
    log: tuple[str, ...] = ()
    boards_shown: bool = False
    ending: Ending | None = None
    rematch_id: str | None = None
    version: int = 0

    @classmethod
    def hot_seat(
        cls, match_id: str, kind: str, options: Options, person_id: str, rng: Random
    ) -> Self:
        """The first match of a series, with one person holding both seats."""
        rulebook = RULEBOOKS[kind]
        one, two = (Player(person_id, rulebook.set_up(options, rng)) for _ in Seat)
        return cls.begin(match_id, match_id, kind, options, (one, two), Seat.ONE)

    @classmethod
    def begin(
        cls,
        match_id: str,
        series_id: str,
        kind: str,
        options: Options,
        players: tuple[Player, Player],
        first: Seat,
    ) -> Self:
        game = RULEBOOKS[kind].begin(options, (players[0].setup, players[1].setup), first)
        return cls(match_id, series_id, kind, options, players, first, game)

    @property
    def phase(self) -> Phase:
        if self.ending:
            return Phase.OVER
        return Phase.TURN if self.boards_shown else Phase.HANDOVER

    @property
    def people(self) -> set[str]:
        return {player.person_id for player in self.players}

    def wins(self, seat: Seat) -> int:
        """The seat's wins in the series, this match included."""
        won = self.ending is not None and self.ending.winner is seat
        return self.players[seat.index].earlier_wins + won

    def show_boards(self) -> Self:
        self._require(Phase.HANDOVER)
        return replace(self, boards_shown=True)

    def hide_boards(self) -> Self:
        return replace(self, boards_shown=False) if self.boards_shown else self

    def play(self, move: str) -> Self:
        self._require(Phase.TURN)
        game = self.game.play(move)
        played = replace(self, game=game, log=(*self.log, move), boards_shown=False)
        return played._finish(game.winner, EndReason.PLAYED_OUT) if game.winner else played

    def rematch(self, match_id: str, rng: Random) -> Self:
        """The next match of the series: fresh set-ups, and the other seat first."""
        if not self.ending:
            raise WrongPhase("Finish this game before a rematch.")
        rulebook = RULEBOOKS[self.kind]
        one, two = (
            replace(player, setup=rulebook.set_up(self.options, rng), earlier_wins=self.wins(seat))
            for seat, player in zip(Seat, self.players, strict=True)
        )
        return self.begin(
            match_id, self.series_id, self.kind, self.options, (one, two), self.first.other
        )

    def view(self) -> MatchView:
        seat = self.ending.winner if self.ending else self.game.to_move
        return MatchView(
            match_id=self.id,
            version=self.version,
            phase=self.phase,
            seat=seat,
            moves=len(self.log),
            names=("Player 1", "Player 2"),
            wins=(self.wins(Seat.ONE), self.wins(Seat.TWO)),
            rematch_id=self.rematch_id,
            game=self.game.view(None if self.phase is Phase.HANDOVER else seat),
        )

    def _finish(self, winner: Seat, reason: EndReason) -> Self:
        """Every way for a match to end goes through here."""
        return replace(self, ending=Ending(winner, reason))

    def _require(self, phase: Phase) -> None:
        if self.phase is not phase:
            raise WrongPhase(_EXPLAIN_PHASE[self.phase])
