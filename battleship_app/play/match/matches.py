"""What a player can ask of a match. Every method raises a Refusal or does all of its work."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from battleship_app.computer.set_ups import Wanted
from battleship_app.core.caller import Caller
from battleship_app.core.name_keys import spelling
from battleship_app.core.runtime import Runtime, Service
from battleship_app.core.tokens import new_id
from battleship_app.core.typed_text import one_line
from battleship_app.errors import Refusal
from battleship_app.games import openness, series
from battleship_app.games.forfeits import claim_win, concede
from battleship_app.games.match import Match
from battleship_app.games.match_view import MatchView, view_for
from battleship_app.games.protocol import Json, Seat
from battleship_app.games.records import Player
from battleship_app.play.match import match_queries as stored
from battleship_app.play.match.match_store import MatchStore
from battleship_app.play.match.new_match import Plan, SetUps, new_series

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


class Matches(Service):
    """Each request names the step of the match that its sender has seen.

    That makes a double click, a stale tab and a race all the same harmless case.
    """

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._match_store = runtime.service(MatchStore)
        self._set_ups = runtime.service(SetUps)
        self.rematch_checks: list[Callable[[Caller, Match], Awaitable[None]]] = []
        """Each is given the finished match, and may refuse a rematch of it."""

    async def start(self, tab: Caller, plan: Plan) -> MatchView:
        one, two = (
            Player(tab.person_id, name=_player_name(name), by_hand=plan.by_hand)
            for name in plan.player_names
        )
        if plan.level:
            one, two = replace(one, name=""), Player(computer_level=plan.level.value)
        elif spelling(one.name_at(Seat.ONE)) == spelling(two.name_at(Seat.TWO)):
            raise Refusal("Give the two players different names.")
        match = new_series(replace(plan, name=_game_name(plan.name)), (one, two))
        self._limits.spend_new_game(tab.person_id, tab.address)
        unfinished = await self._database.read(
            lambda db: stored.count_unfinished_local(db, tab.person_id)
        )
        if unfinished >= MOST_UNFINISHED_GAMES:
            raise TooManyGames
        match = await self._set_ups.fill(tab, match)
        saved = await self._match_store.add(_for_record(match, tab), action=tab.action)
        return self._match_store.view(saved, tab)

    async def view(self, tab: Caller, match_id: str) -> MatchView:
        return self._match_store.view(await self._match_store.load(tab, match_id), tab)

    async def show_boards(self, tab: Caller, match_id: str, step: int) -> MatchView:
        return await self._change(tab, match_id, step, Match.show_boards)

    async def switch_screen(
        self, tab: Caller, match_id: str, step: int, side_by_side: bool
    ) -> MatchView:
        return await self._change(
            tab, match_id, step, lambda match, _: match.switch_screen(side_by_side)
        )

    async def arrange(self, tab: Caller, match_id: str, step: int, change: Json) -> MatchView:
        return await self._change(tab, match_id, step, Match.arrange, change)

    async def arrange_at_random(self, tab: Caller, match_id: str, step: int) -> MatchView:
        self._limits.layouts.spend(tab.person_id)
        match = at_step(await self._match_store.latest(tab, match_id), tab, step)
        match.require_placing(match.seat_of(tab.person_in(match)))
        drawn = await self._set_ups.draw(tab, match.kind, match.options, [Wanted()])
        return await self._change(tab, match_id, step, Match.with_draft, drawn.set_ups[0])

    async def ready(self, tab: Caller, match_id: str, step: int) -> MatchView:
        return await self._change(tab, match_id, step, Match.ready)

    async def prepare(self, tab: Caller, match_id: str, step: int, change: Json) -> MatchView:
        return await self._change(tab, match_id, step, Match.prepare, change)

    async def play(self, tab: Caller, match_id: str, step: int, move: str) -> MatchView:
        return await self._change(tab, match_id, step, Match.play, move)

    async def concede(self, tab: Caller, match_id: str, step: int) -> MatchView:
        return await self._change(tab, match_id, step, concede)

    async def claim_win(self, tab: Caller, match_id: str) -> MatchView:
        """It names no step, since the clock goes on moving for the opponent."""

        def claim(match: Match) -> Match:
            return claim_win(match, match.seat_of(tab.person_in(match)))

        return self._match_store.view(await self._match_store.change(tab, match_id, claim), tab)

    async def switch_hints(self, tab: Caller, match_id: str, on: bool) -> MatchView:
        def switch(match: Match) -> Match:
            return openness.switch_hints(match, match.seat_of(tab.person_in(match)), on)

        return self._match_store.view(await self._match_store.change(tab, match_id, switch), tab)

    async def put_away(self, tab: Caller, match_id: str, name: str) -> None:
        """Does what *Save game* does: names a local match, and hides its boards."""
        name = _game_name(name)
        await self._match_store.change(tab, match_id, lambda match: match.put_away(name))

    async def rematch(self, tab: Caller, match_id: str, step: int) -> MatchView:
        """Asks for a rematch. A match gets at most one, however often it is asked for.

        If the series has gone on since, the view's `rematch_id` is that of its latest match.
        """
        finished = at_step(await self._match_store.latest(tab, match_id), tab, step)
        rematch = series.next_match(finished, new_id())
        seat = finished.seat_of(tab.person_in(finished))
        if finished.rematch_id:
            latest = await self._database.read(
                lambda db: stored.latest_in_series(db, finished.series_id)
            )
            view = self._match_store.view(finished, tab)
            return view._replace(rematch_id=latest or finished.rematch_id)
        for check in self.rematch_checks:
            await check(tab, finished)
        self._limits.spend_new_game(tab.person_in(finished), tab.address)

        def ask(match: Match) -> Match:
            return series.ask_for_rematch(match, seat, rematch.id)

        rematch = await self._set_ups.fill(tab, _for_record(rematch, tab))
        asked = await self._match_store.change(tab, match_id, ask, rematch=rematch)
        return self._match_store.view(asked, tab)

    async def turn_down_rematch(self, tab: Caller, match_id: str, step: int) -> MatchView:
        return await self._change(tab, match_id, step, series.turn_down_rematch)

    async def reset(self, tab: Caller, match_id: str, step: int) -> None:
        """Deletes the match and its series. A damaged match can be deleted too."""
        # The delete fails only if the match changed, and then the step is checked again.
        while True:
            try:
                match = at_step(await self._match_store.load(tab, match_id), tab, step)
                match.require_local()
                version = match.version
            except stored.DamagedGame:
                version = None
            if await self._match_store.delete_series(tab, match_id, version) or version is None:
                return

    async def _change(
        self, tab: Caller, match_id: str, step: int, request: Callable[..., Match], *details: object
    ) -> MatchView:
        def rule(match: Match) -> Match:
            return request(at_step(match, tab, step), match.seat_of(tab.person_in(match)), *details)

        changed = await self._match_store.change(tab, match_id, rule)
        return view_for(changed, tab.person_in(changed))


def at_step(match: Match, tab: Caller, step: int) -> Match:
    if match.step(tab.person_in(match)) != step:
        raise Stale
    return match


def _for_record(match: Match, tab: Caller) -> Match:
    """Notes the account now: the computer may end the game when no tab is there to ask."""
    against_computer = match.player(Seat.TWO).computer_level
    return match._replace(account_id=tab.account_id or None) if against_computer else match


def _game_name(text: str) -> str:
    return one_line(text, "A game's name", LONGEST_GAME_NAME)


def _player_name(text: str) -> str:
    return one_line(text, "A player's name", LONGEST_PLAYER_NAME)
