"""The end of a match: the scorecard, the rematch, and the way back to the lobby."""

from typing import Any, ClassVar

import reflex as rx

from battleship_app.core.runtime import service
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.play.game_state import GameState
from battleship_app.play.match.matches import Matches
from battleship_app.play.wording import end_text
from battleship_app.play.wording.protocol import Stat, called
from battleship_app.web.urls import game_url, lobby_url


class EndState(GameState):
    follows_moves: ClassVar[bool] = False

    winner: rx.Field[str] = rx.field("")
    """The seat's number, or `draw`. Empty for an aborted game."""
    outcome: rx.Field[str] = rx.field("")
    verdict: rx.Field[str] = rx.field("")
    margin: rx.Field[str] = rx.field("")
    lobby: rx.Field[str] = rx.field("/")
    names: rx.Field[list[str]] = rx.field(default_factory=list)
    total: rx.Field[Stat] = rx.field(default_factory=lambda: Stat(name="", label="", values=[]))
    stats: rx.Field[list[Stat]] = rx.field(default_factory=list)
    offer: rx.Field[str] = rx.field("")
    opponent_is_deleted: rx.Field[bool] = rx.field(False)

    @rx.event
    async def rematch(self, match_id: str, step: int) -> Any:
        """Online, the first player to press it makes an offer, and the second accepts."""
        async with self._asking():
            tab = self._tab_showing(match_id, game_url)
            view = await service(Matches).rematch(tab, match_id, step)
            if view.rematch_id:
                return rx.redirect(game_url(view.rematch_id), replace=True)
            await self._show(view)
        return None

    @rx.event
    async def decline_rematch(self, match_id: str, step: int) -> None:
        await self._ask(service(Matches).turn_down_rematch, match_id, step)

    @rx.event
    async def return_to_menu(self, match_id: str, step: int) -> Any:
        async with self._asking():
            lobby = lobby_url(self.kind)
            tab = self._tab_showing(match_id, lambda _: lobby)
            await service(Matches).turn_down_rematch(tab, match_id, step)
            return rx.redirect(lobby)

    def _draw(self, view: MatchView) -> None:
        if not (ending := view.ending):
            return
        total, stats = end_text.scorecard(view)
        self._update(
            winner="draw" if ending.is_draw else str(ending.winner or ""),
            outcome=end_text.outcome(view, ending),
            verdict=end_text.verdict(view, ending),
            margin=end_text.margin(view, ending),
            lobby=lobby_url(view.kind),
            names=[called(view, seat) for seat in Seat],
            total=total,
            stats=stats,
            offer=end_text.offer_status(view),
            opponent_is_deleted=view.opponent_is_deleted,
        )
