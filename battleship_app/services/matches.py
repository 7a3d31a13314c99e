"""What a player can ask of a match. Every method raises a Refusal or does all of its work."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from battleship_app.computer.catalogue import COMPUTERS
from battleship_app.computer.levels import Level
from battleship_app.games.match import Match
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Json, Options, Refusal, Seat
from battleship_app.games.records import Player
from battleship_app.games.timing import TURN_SECONDS, Timing
from battleship_app.services.ledger import Ledger
from battleship_app.services.rate_limit import RateLimit
from battleship_app.services.tabs import Tab
from battleship_app.services.typed_text import one_line
from battleship_app.storage import matches as stored
from battleship_app.storage.database import Database

MOST_UNFINISHED_GAMES = 200
LONGEST_GAME_NAME = 40
LONGEST_PLAYER_NAME = 20


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("The game had moved on, so that click was ignored.")


class TooManyGames(Refusal):
    def __init__(self) -> None:
        super().__init__(
            f"This browser has {MOST_UNFINISHED_GAMES} saved games. Finish or delete one first."
        )


@dataclass(frozen=True)
class Plan:
    """A game as it is asked for."""

    kind: str
    options: Options
    level: Level | None = None
    """The computer's, or None for two people."""
    by_hand: bool = False
    clock: bool = False
    name: str = ""
    player_names: tuple[str, str] = ("", "")


class Matches:
    """Each request names the step of the match that its sender has seen.

    That makes a double click, a stale tab and a race all the same harmless case.
    """

    def __init__(
        self, database: Database, ledger: Ledger, new_games: RateLimit, rng: Random
    ) -> None:
        self._database = database
        self._ledger = ledger
        self._new_games = new_games
        self._rng = rng

    async def start(self, tab: Tab, plan: Plan) -> MatchView:
        one, two = (
            Player(tab.person_id, name=_player_name(name), by_hand=plan.by_hand)
            for name in plan.player_names
        )
        if plan.level:
            one, two = replace(one, name=""), Player(computer_level=plan.level.value)
        elif one.name_at(Seat.ONE).casefold() == two.name_at(Seat.TWO).casefold():
            raise Refusal("Give the two players different names.")
        match_id, timing = _new_id(), Timing(TURN_SECONDS if plan.clock else None)
        match = Match(
            match_id,
            match_id,
            plan.kind,
            plan.options,
            (one, two),
            name=_game_name(plan.name),
            timing=timing,
        )
        self._new_games.spend(tab.person_id)
        unfinished = await self._database.read(lambda db: stored.unfinished(db, tab.person_id))
        if len(unfinished) >= MOST_UNFINISHED_GAMES:
            raise TooManyGames
        return self._ledger.view(await self._ledger.add(tab, self._dealt(match)), tab)

    async def view(self, tab: Tab, match_id: str) -> MatchView:
        return self._ledger.view(await self._ledger.load(tab.person_id, match_id), tab)

    async def show_boards(self, tab: Tab, match_id: str, step: int) -> MatchView:
        return await self._change(tab, match_id, step, Match.show_boards)

    async def arrange(self, tab: Tab, match_id: str, step: int, change: Json) -> MatchView:
        return await self._change(tab, match_id, step, Match.arrange, change)

    async def arrange_at_random(self, tab: Tab, match_id: str, step: int) -> MatchView:
        return await self._change(tab, match_id, step, Match.arrange_at_random, self._rng)

    async def ready(self, tab: Tab, match_id: str, step: int) -> MatchView:
        return await self._change(tab, match_id, step, Match.ready)

    async def prepare(self, tab: Tab, match_id: str, step: int, change: Json) -> MatchView:
        return await self._change(tab, match_id, step, Match.prepare, change)

    async def play(self, tab: Tab, match_id: str, step: int, move: str) -> MatchView:
        return await self._change(tab, match_id, step, Match.play, move)

    async def concede(self, tab: Tab, match_id: str, step: int) -> MatchView:
        return await self._change(tab, match_id, step, Match.concede)

    async def put_away(self, tab: Tab, match_id: str, name: str) -> None:
        name = _game_name(name)
        await self._ledger.change(tab, match_id, lambda match: match.put_away(name))

    async def rematch(self, tab: Tab, match_id: str, step: int) -> str:
        """The id of the match's one rematch, however often and from wherever it is asked for."""
        finished = _at_step(await self._ledger.load(tab.person_id, match_id), tab, step)
        if finished.rematch_id:
            return finished.rematch_id
        rematch = finished.rematch(_new_id())
        self._new_games.spend(tab.person_id)

        def link(match: Match) -> Match:
            return match if match.rematch_id else replace(match, rematch_id=rematch.id)

        linked = await self._ledger.change(tab, match_id, link, rematch=self._dealt(rematch))
        return linked.rematch_id or rematch.id

    async def reset(self, tab: Tab, match_id: str, step: int) -> None:
        """Discard the match and its series. This is also the way to be rid of a damaged one."""
        # A race is lost only to another change, after which the step is checked afresh.
        while True:
            try:
                match = _at_step(await self._ledger.load(tab.person_id, match_id), tab, step)
                version = match.version
            except stored.DamagedGame:
                version = None
            if await self._ledger.delete_series(tab, match_id, version) or version is None:
                return

    def _dealt(self, match: Match) -> Match:
        """With a set-up for each seat that does not arrange its own."""
        for seat in Seat:
            player = match.player(seat)
            if player.computer_level:
                level = Level(player.computer_level)
                setup = COMPUTERS[match.kind].set_up(match.options, level, self._rng)
                match = match.with_set_up(seat, setup)
            elif not player.by_hand:
                match = match.with_set_up(seat, match.rulebook.set_up(match.options, self._rng))
        return match

    async def _change(
        self, tab: Tab, match_id: str, step: int, request: Callable[..., Match], *details: object
    ) -> MatchView:
        def rule(match: Match) -> Match:
            return request(_at_step(match, tab, step), match.seat_of(tab.person_id), *details)

        return self._ledger.view(await self._ledger.change(tab, match_id, rule), tab)


def _at_step(match: Match, tab: Tab, step: int) -> Match:
    if match.step(tab.person_id) != step:
        raise Stale
    return match


def _game_name(text: str) -> str:
    return one_line(text, "A game's name", LONGEST_GAME_NAME)


def _player_name(text: str) -> str:
    return one_line(text, "A player's name", LONGEST_PLAYER_NAME)


def _new_id() -> str:
    return secrets.token_hex(12)
