"""A player's public page."""

from typing import Any
from urllib.parse import unquote

import reflex as rx

from battleship_app.errors import Refusal
from battleship_app.presenters import player_page
from battleship_app.presenters.catalogue import LADDERS
from battleship_app.presenters.player_page import GameLine, LadderCard, Pager
from battleship_app.services.online.standings import PlayerPage, Standings
from battleship_app.services.public_names import MembersOnly
from battleship_app.services.runtime.runtime import service
from battleship_app.services.social.friends import Friends, Relation
from battleship_app.services.social.social_feed import SocialFeed
from battleship_app.states.page import PageState, server_only, watching
from battleship_app.storage.public_profile import ProfileData, no_profile, profile_data


class PlayerPageState(PageState):
    subject: rx.Field[ProfileData] = rx.field(default_factory=no_profile)
    tie: rx.Field[str] = rx.field("")
    """How the viewer is related to them, in words."""
    relation: rx.Field[str] = rx.field("")
    """The same as a Tie. Empty for a guest, on one's own page, and until it is known."""
    request_id: rx.Field[str] = rx.field("")
    no_record: rx.Field[str] = rx.field("")
    totals: rx.Field[list[list[str]]] = rx.field(default_factory=list)
    ladders: rx.Field[list[LadderCard]] = rx.field(default_factory=list)
    past_games: rx.Field[list[GameLine]] = rx.field(default_factory=list)
    pager: rx.Field[Pager] = rx.field(default_factory=lambda: Pager(text="", newer="", older=""))

    @rx.event
    @server_only
    async def load(self) -> Any:
        await self.clear()
        name = unquote(self._last_path_part()).replace("\0", "")
        page = self.router.url.query_parameters.get("page", "").strip()[:9]
        try:
            self._show(
                await service(Standings).player_page(
                    self._tab(), name, int(page) if page.isdecimal() else 1
                )
            )
        except MembersOnly:
            return rx.redirect(self.login_url, replace=True)
        except Refusal as refusal:
            self.no_record = str(refusal)
            return None
        viewer = self._tab().account_id
        return PlayerPageState.watch if viewer and viewer != self.subject["id"] else None

    @rx.event(background=True)
    @server_only
    async def watch(self) -> None:
        watcher, subject = service(SocialFeed).watch_relation, self.subject["id"]
        async with watching(watcher, self._tab(), subject) as relations:
            async for relation in relations:
                async with self:
                    if isinstance(relation, Refusal):
                        self._refuse(relation)
                    else:
                        self._show_relation(relation)

    @rx.event
    async def befriend(self) -> None:
        with self._refusing():
            await service(Friends).ask(self._tab(), self.subject["id"])

    def _show_relation(self, relation: Relation) -> None:
        tie, request = relation
        self._update(
            tie=player_page.TIES[tie], relation=tie.value, request_id=request.id if request else ""
        )

    def _show(self, player: PlayerPage) -> None:
        self._update(
            subject=profile_data(player.profile, self._server()),
            totals=player_page.totals(player),
            ladders=[player_page.ladder_card(player, ladder) for ladder in LADDERS],
            past_games=list(map(player_page.game_line, player.games)),
            pager=player_page.pager(player),
        )
