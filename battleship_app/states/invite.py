"""An invite's page: its sender waits there, and anyone else may accept."""

from collections.abc import AsyncIterator
from typing import Any

import reflex as rx

from battleship_app.errors import Refusal
from battleship_app.games.catalogue import KINDS
from battleship_app.games.hunts import HUNT_KIND
from battleship_app.presenters import game_terms
from battleship_app.presenters.contests.new_contest import new_contest_url
from battleship_app.presenters.plans import plan_from
from battleship_app.presenters.urls import game_url, invite_url, lobby_url
from battleship_app.services.container import services
from battleship_app.services.online.invites import Invitation
from battleship_app.services.play.matches import Stale
from battleship_app.states.page import PageState
from battleship_app.states.server_only import server_only
from battleship_app.states.watching import watching


class InviteState(PageState):
    stage: rx.Field[str] = rx.field("")
    """queue for the sender, invite for anyone else, or missing."""
    invited_to: rx.Field[str] = rx.field("")
    """The kind of game."""
    host: rx.Field[str] = rx.field("")
    terms: rx.Field[str] = rx.field("")
    placement: rx.Field[str] = rx.field("")
    link: rx.Field[str] = rx.field("")
    network_link: rx.Field[str] = rx.field("")
    """A link for another device, when `link` works only on this machine."""
    contest_url: rx.Field[str] = rx.field("")
    why_missing: rx.Field[str] = rx.field("")

    @rx.event
    @server_only
    async def load(self) -> Any:
        await self.clear()
        return InviteState.watch

    @rx.event(background=True)
    @server_only
    async def watch(self) -> AsyncIterator[Any]:
        code = self._last_path_part()
        async with watching(services().invites.watch, self._tab(), code) as invitations:
            async for invitation in invitations:
                if isinstance(invitation, Refusal):
                    async with self:
                        self.stage, self.why_missing = "missing", str(invitation)
                elif invitation.match_id:
                    yield rx.redirect(game_url(invitation.match_id), replace=True)
                    return
                else:
                    async with self:
                        self._show(invitation, code)

    @rx.event
    async def accept_invite(self, form: dict[str, str]) -> None:
        """`watch` then redirects to the game."""
        try:
            if not self.stage:
                raise Stale
            by_hand = plan_from(form).by_hand
            await services().invites.accept(self._tab(), self._last_path_part(), by_hand=by_hand)
        except Refusal as refusal:
            self._refuse(refusal)

    @rx.event
    async def withdraw_invite(self) -> Any:
        lobby = lobby_url(self.invited_to or KINDS[0])
        try:
            if not self.stage:
                raise Stale
            tab = self._tab(lambda _: lobby)
            match_id = await services().invites.withdraw(tab, self._last_path_part())
        except Refusal as refusal:
            return self._refuse(refusal)
        return rx.redirect(game_url(match_id) if match_id else lobby, replace=True)

    def _show(self, invitation: Invitation, code: str) -> None:
        plan = invitation.plan
        site, network = self._site(), self._network_site()
        self._update(
            stage="queue" if invitation.is_own else "invite",
            invited_to=plan.kind,
            host=invitation.host_name,
            terms=game_terms.invite_terms(invitation),
            placement="manual" if plan.by_hand else "random",
            link=f"{site}{invite_url(code)}",
            network_link=f"{network}{invite_url(code)}" if network and invitation.is_own else "",
            contest_url=new_contest_url(plan.options) if plan.kind == HUNT_KIND else "",
        )
