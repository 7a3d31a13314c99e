"""What a player can ask of a match. Every method raises a Refusal or does all of its work."""

import secrets
from dataclasses import replace
from random import Random

from battleship_app.games.match import Match, MatchView, WrongPhase
from battleship_app.games.protocol import Options, Refusal
from battleship_app.services.ledger import Ledger, Rule
from battleship_app.services.rate_limit import RateLimit
from battleship_app.services.tabs import Tab
from battleship_app.storage import matches as stored
from battleship_app.storage.database import Database

MOST_UNFINISHED_GAMES = 200


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("The game had moved on, so that click was ignored.")


class TooManyGames(Refusal):
    def __init__(self) -> None:
        super().__init__(
            f"This browser has {MOST_UNFINISHED_GAMES} unfinished games. Finish or reset one first."
        )


class Matches:
    """Each request names the number of moves that its sender has seen.

    That makes a double click, a stale tab and a race all the same harmless case.
    """

    def __init__(
        self, database: Database, ledger: Ledger, new_games: RateLimit, rng: Random
    ) -> None:
        self._database = database
        self._ledger = ledger
        self._new_games = new_games
        self._rng = rng

    async def start(self, tab: Tab, kind: str, options: Options) -> MatchView:
        match = Match.hot_seat(_new_id(), kind, options, tab.person_id, self._rng)
        self._new_games.spend(tab.person_id)
        unfinished = await self._database.read(lambda db: stored.unfinished(db, tab.person_id))
        if len(unfinished) >= MOST_UNFINISHED_GAMES:
            raise TooManyGames
        return (await self._ledger.add(tab, match)).view()

    async def view(self, tab: Tab, match_id: str) -> MatchView:
        return (await self._ledger.load(tab.person_id, match_id)).view()

    async def show_boards(self, tab: Tab, match_id: str, moves: int) -> MatchView:
        return await self._change(tab, match_id, moves, Match.show_boards)

    async def play(self, tab: Tab, match_id: str, moves: int, move: str) -> MatchView:
        return await self._change(tab, match_id, moves, lambda match: match.play(move))

    async def rematch(self, tab: Tab, match_id: str, moves: int) -> str:
        """The id of the match's one rematch, however often and from wherever it is asked for."""
        finished = _at_move(await self._ledger.load(tab.person_id, match_id), moves)
        rematch = finished.rematch(_new_id(), self._rng)

        def link(match: Match) -> Match:
            return match if match.rematch_id else replace(match, rematch_id=rematch.id)

        return (await self._ledger.change(tab, match_id, link, rematch)).rematch_id or rematch.id

    async def reset(self, tab: Tab, match_id: str, moves: int) -> None:
        """Discard the match and its series. This is also the way to be rid of a damaged one."""
        try:
            match = _at_move(await self._ledger.load(tab.person_id, match_id), moves)
            if match.rematch_id:
                raise WrongPhase("The series has gone on to a rematch. Reset it from there.")
            version = match.version
        except stored.DamagedGame:
            version = None
        if not await self._ledger.delete_series(tab, match_id, version):
            raise Stale

    async def _change(self, tab: Tab, match_id: str, moves: int, rule: Rule) -> MatchView:
        changed = await self._ledger.change(tab, match_id, lambda now: rule(_at_move(now, moves)))
        return changed.view()


def _at_move(match: Match, moves: int) -> Match:
    if len(match.log) != moves:
        raise Stale
    return match


def _new_id() -> str:
    return secrets.token_hex(12)
