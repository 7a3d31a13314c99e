"""A match: one game, the two players who sit at it, and its place in their series."""

from dataclasses import replace
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple, Self

from battleship_app.errors import Refusal
from battleship_app.games.catalogue import RULEBOOKS
from battleship_app.games.protocol import Game, Json, Options, Rulebook, Seat
from battleship_app.games.records import (
    PLACING_SECONDS,
    Ending,
    EndReason,
    Hints,
    Move,
    Offer,
    Player,
    Timing,
)


class Phase(StrEnum):
    """Where one seat stands."""

    HANDOVER = "handover"
    PLACING = "placing"
    TURN = "turn"
    WAITING = "waiting"
    OVER = "over"


class Mode(StrEnum):
    """Who sits in the two seats."""

    HOT_SEAT = "hot-seat"
    COMPUTER = "computer"
    ONLINE = "online"
    HUNT = "hunt"
    INVITE = "invite"
    """The sender of an invite places by hand, ahead of the game. The second seat is empty."""

    @property
    def is_local(self) -> bool:
        """Whether the match belongs to one browser, which may save or delete it."""
        return self in (Mode.HOT_SEAT, Mode.COMPUTER)


class WrongPhase(Refusal):
    """The request belongs to another phase of the match."""


HUNT_CLOSED = "This hunt has closed, so that shot does not count."
_EXPLAIN_PHASE = {
    Phase.HANDOVER: "The boards are hidden. Press “Show my boards” first.",
    Phase.PLACING: "Finish placing first, and press “Ready”.",
    Phase.TURN: "This turn has already begun.",
    Phase.WAITING: "It is not your turn.",
    Phase.OVER: "This game is over.",
}


class Match(NamedTuple):
    """Each method returns the match after a request, or raises a Refusal.

    It is a tuple because a move copies it several times, and a dataclass copies slowly.
    """

    id: str
    series_id: str
    kind: str
    options: Options
    players: tuple[Player, Player]
    first: Seat = Seat.ONE
    name: str = ""
    timing: Timing = Timing()
    game: Game | None = None
    """None until both seats are ready."""
    log: tuple[Move, ...] = ()
    boards_shown: bool = False
    ending: Ending | None = None
    rated: bool = False
    offer: Offer | None = None
    rematch_id: str | None = None
    earlier_draws: int = 0
    hints: Hints = Hints.NEVER
    shared: bool = False
    """Whether anyone with the link may see its review."""
    version: int = 0
    played_at: datetime | None = None
    short_games_spent: bool = False
    """Whether its players had reached the limit in `short_games` when it began."""
    side_by_side: bool = False
    """Whether two at one screen have chosen to see only what both know, with no hand-overs."""
    contest_id: str | None = None
    """Set for a hunt, whose second seat is empty: it holds the set-up, and never moves."""
    closes_at: datetime | None = None
    account_id: str | None = None
    """For a game against the computer, the account whose record it goes to."""
    waits_until: datetime | None = None
    """Set until both players of a live match are there at once, and take their seats."""
    gone: Seat | None = None
    """The online player whose clock ran out while they were away, until they return."""

    @property
    def rulebook(self) -> Rulebook:
        return RULEBOOKS[self.kind]

    @property
    def people(self) -> set[str]:
        return {player.person_id for player in self.players if player.person_id}

    @property
    def mode(self) -> Mode:
        if self.contest_id is not None:
            return Mode.HUNT
        one, two = self.players
        if one.person_id == two.person_id:
            return Mode.HOT_SEAT
        if two.person_id:
            return Mode.ONLINE
        return Mode.COMPUTER if two.computer_level else Mode.INVITE

    @property
    def is_live(self) -> bool:
        """Whether it is online with a clock, so that both players must be there."""
        return self.timing.turn_limit is not None and self.mode is Mode.ONLINE

    @property
    def at_own_pace(self) -> bool:
        """Whether it is online with no clock, so that each player moves when they like."""
        return self.timing.turn_limit is None and self.mode is Mode.ONLINE

    @property
    def hands_over(self) -> bool:
        return self.mode is Mode.HOT_SEAT and self.rulebook.has_secrets and not self.is_side_by_side

    @property
    def is_side_by_side(self) -> bool:
        """Set-ups are secret, so it takes effect only once the game has begun."""
        return self.side_by_side and self.game is not None

    @property
    def draws(self) -> int:
        """The draws in the series, this match included."""
        return self.earlier_draws + bool(self.ending and self.ending.is_draw)

    @property
    def is_unseated(self) -> bool:
        return self.waits_until is not None and not self.ending

    @property
    def to_act(self) -> Seat:
        """Who places or moves now or next; once the match is over, the winner."""
        if self.ending and self.ending.winner:
            return self.ending.winner
        if self.game:
            return self.game.to_move
        return Seat.ONE if self.players[0].setup is None else Seat.TWO

    @property
    def computer_to_move(self) -> str | None:
        """The computer's level if it is to move, and otherwise None."""
        return self.player(self.to_act).computer_level if self.game and not self.ending else None

    @property
    def clock_runs(self) -> bool:
        if self.timing.turn_limit is None or self.computer_to_move:
            return False
        phase = self.phase(self.to_act)
        return phase is Phase.TURN or (phase is Phase.PLACING and self.mode is Mode.ONLINE)

    @property
    def seconds_left(self) -> float | None:
        """None where there is no limit. Placing has one only in a live match."""
        placing_limit = PLACING_SECONDS if not self.game and self.is_live else None
        limit = self.timing.turn_limit if self.game else placing_limit
        if not limit or self.ending or self.waits_until:
            return None
        return max(0.0, limit - self.timing.turn)

    def player(self, seat: Seat) -> Player:
        return self.players[seat.index]

    def seat_of(self, person_id: str) -> Seat:
        if self.mode is Mode.HOT_SEAT:
            return self.to_act
        return Seat.ONE if self.players[0].person_id == person_id else Seat.TWO

    def step(self, person_id: str) -> int:
        """How far the match has come for this person: its moves, less their set-ups still due.

        A request names the step that its sender saw, so it cannot act on a later one.
        """
        due = sum(each.setup is None and each.person_id == person_id for each in self.players)
        return len(self.log) - due

    def phase(self, seat: Seat) -> Phase:
        if self.ending:
            return Phase.OVER
        if self.waits_until:
            return Phase.WAITING
        if not self.boards_shown and self.hands_over:
            return Phase.HANDOVER
        if self.player(seat).setup is None:
            return Phase.PLACING
        return Phase.TURN if self.game and self.game.to_move is seat else Phase.WAITING

    def is_due(self, seat: Seat) -> bool:
        """Whether the match waits for this seat to place or to move."""
        return self.phase(seat) in (Phase.PLACING, Phase.TURN)

    def wins(self, seat: Seat) -> int:
        """The seat's wins in the series, this match included."""
        won = self.ending is not None and self.ending.winner is seat
        return self.player(seat).earlier_wins + won

    def show_boards(self, seat: Seat) -> Self:
        self._require(seat, Phase.HANDOVER)
        return self._replace(boards_shown=True)

    def hide_boards(self) -> Self:
        return self._replace(boards_shown=False) if self.boards_shown else self

    def switch_screen(self, side_by_side: bool) -> Self:
        """Back from side by side, the match is at a hand-over: both players are looking."""
        self.require_unfinished()
        if not (self.mode is Mode.HOT_SEAT and self.rulebook.has_secrets):
            raise WrongPhase("Side by side is for two at one screen, in place of hand-overs.")
        if self.game is None:
            raise WrongPhase("Finish placing first. That is done in secret, with hand-overs.")
        if side_by_side == self.side_by_side:
            return self
        return self._replace(side_by_side=side_by_side, boards_shown=False)

    def arrange(self, seat: Seat, change: Json) -> Self:
        self.require_placing(seat)
        draft = self.rulebook.arrange(self.options, self.player(seat).draft, change)
        return self._with_player(seat, draft=draft)

    def with_draft(self, seat: Seat, draft: Json) -> Self:
        """For a draft that the server has drawn, which therefore needs no check."""
        self.require_placing(seat)
        return self._with_player(seat, draft=draft)

    def ready(self, seat: Seat) -> Self:
        self.require_placing(seat)
        return self.with_set_up(seat, self.player(seat).draft).hide_boards()

    def with_set_up(self, seat: Seat, setup: Json) -> Self:
        self.rulebook.check_set_up(self.options, setup)
        match = self._with_player(seat, setup=setup, draft=None).begun()
        return match._replace(timing=match.timing.next_turn()) if match.game else match

    def begun(self) -> Self:
        """The match with its game in the starting position, if both seats are ready."""
        one, two = (player.setup for player in self.players)
        if one is None or two is None:
            return self
        return self._replace(game=self.rulebook.begin(self.options, (one, two), self.first))

    def prepare(self, seat: Seat, change: Json) -> Self:
        draft = self._game_to_play(seat).prepare(self.player(seat).draft, change)
        return self._with_player(seat, draft=draft)

    def play(self, seat: Seat, move: str, *, by_clock: bool = False) -> Self:
        game = self._game_to_play(seat).play(move)
        played = self._with_player(seat, draft=None)._replace(
            game=game,
            log=(*self.log, Move(seat, " ".join(move.upper().split()), by_clock)),
            boards_shown=self.boards_shown and game.to_move is seat,
            timing=self.timing.next_turn(),
            gone=None if self.gone is seat and not by_clock else self.gone,
        )
        return played.finish(game.winner, EndReason.PLAYED_OUT) if game.is_over else played

    def counting(self, start: datetime, end: datetime) -> Self:
        """The match with this period of play added to its clocks."""
        if self.ending or self.waits_until:
            return self
        return self._replace(timing=self.timing.counting(start, end, in_turn=self.clock_runs))

    def counted_until(self, now: datetime) -> Self:
        """For a match at the players' own pace, in which all time counts, even an outage."""
        timing = self.counting(self.timing.counted_to or now, now).timing
        since_last_move = now - (self.played_at or now)
        return self._replace(timing=timing._replace(turn=since_last_move.total_seconds()))

    def put_away(self, name: str) -> Self:
        self.require_local()
        self.require_unfinished()
        return self._replace(name=name, boards_shown=False)

    def finish(self, winner: Seat | None, reason: EndReason) -> Self:
        """Every way for a match to end goes through here."""
        self.require_unfinished()
        self._refuse_in_invite()
        return self._replace(ending=Ending(winner, reason), boards_shown=False)

    def require_placing(self, seat: Seat) -> None:
        self._require(seat, Phase.PLACING)

    def require_local(self) -> None:
        if self.mode is Mode.ONLINE:
            raise WrongPhase("An online game cannot be put away or reset. You can quit it.")
        self.refuse_in_hunt("put away, reset or deleted")
        self._refuse_in_invite()

    def refuse_in_hunt(self, done: str) -> None:
        if self.mode is Mode.HUNT:
            raise WrongPhase(f"A hunt cannot be {done}: everyone has one try at its fleet.")

    def require_unfinished(self) -> None:
        if self.ending:
            raise WrongPhase(_EXPLAIN_PHASE[Phase.OVER])

    def _refuse_in_invite(self) -> None:
        if self.mode is Mode.INVITE:
            raise WrongPhase("This game has not begun. You can withdraw its invite.")

    def _with_player(self, seat: Seat, **changes: Any) -> Self:
        player = self.player(seat)
        if all(getattr(player, name) == value for name, value in changes.items()):
            return self
        changed = replace(player, **changes)
        other = self.player(seat.other)
        return self._replace(players=(changed, other) if seat is Seat.ONE else (other, changed))

    def _game_to_play(self, seat: Seat) -> Game:
        self._require(seat, Phase.TURN)
        assert self.game is not None
        return self.game

    def _require(self, seat: Seat, phase: Phase) -> None:
        if self.is_unseated:
            raise WrongPhase("The game begins once you are both here.")
        if (actual := self.phase(seat)) is not phase:
            if self.ending and self.ending.reason is EndReason.CLOSED:
                raise WrongPhase(HUNT_CLOSED)
            raise WrongPhase(_EXPLAIN_PHASE[actual])
