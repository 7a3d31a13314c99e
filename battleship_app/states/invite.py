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
from battleship_app.presenters.urls import game_url, invite_url, join_address, lobby_url, qr_code
from battleship_app.services.online.invites import GUEST_NAME, Invitation, Invites
from battleship_app.services.play.matches import LONGEST_PLAYER_NAME, Stale
from battleship_app.services.runtime.runtime import service
from battleship_app.states.page import PageState, server_only, watching


class InviteState(PageState):
    stage: rx.Field[str] = rx.field("")
    """queue for the sender, invite for anyone else, or missing."""
    invited_to: rx.Field[str] = rx.field("")
    """The kind of game."""
    host: rx.Field[str] = rx.field("")
    host_id: rx.Field[str] = rx.field("")
    """Empty for a guest."""
    long_code: rx.Field[str] = rx.field("")
    terms: rx.Field[str] = rx.field("")
    placement: rx.Field[str] = rx.field("")
    link: rx.Field[str] = rx.field("")
    network_link: rx.Field[str] = rx.field("")
    """A link for another device, when `link` works only on this machine."""
    short_code: rx.Field[str] = rx.field("")
    join_address: rx.Field[str] = rx.field("")
    qr_code: rx.Field[str] = rx.field("")
    host_is_away: rx.Field[bool] = rx.field(False)
    nickname: rx.Field[str] = rx.field("")
    """A guest's, as it was when the page opened."""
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
        async with watching(service(Invites).watch, self._tab(), code) as invitations:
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
            by_hand, nickname = plan_from(_without_nickname(form)).by_hand, form.get("nickname", "")
            code = self._last_path_part()
            await service(Invites).accept(self._tab(), code, by_hand=by_hand, nickname=nickname)
        except Refusal as refusal:
            self._refuse(refusal)

    @rx.event
    async def set_nickname(self, text: str) -> None:
        with self._refusing():
            await service(Invites).set_nickname(self._tab(), self._last_path_part(), text)

    @rx.event
    async def withdraw_invite(self) -> Any:
        lobby = lobby_url(self.invited_to or KINDS[0])
        try:
            if not self.stage:
                raise Stale
            tab = self._tab(lambda _: lobby)
            match_id = await service(Invites).withdraw(tab, self._last_path_part())
        except Refusal as refusal:
            return self._refuse(refusal)
        return rx.redirect(game_url(match_id) if match_id else lobby, replace=True)

    def _show(self, invitation: Invitation, code: str) -> None:
        plan = invitation.plan
        site, network = self._site(), self._network_site()
        if not self.stage:
            given = self.router.url.query_parameters.get("nickname", "")[:LONGEST_PLAYER_NAME]
            own = "" if invitation.host_name == GUEST_NAME else invitation.host_name
            self.nickname = own if invitation.is_own else given
        if invitation.is_own:
            self._update(
                short_code=invitation.short_code,
                join_address=join_address(network or site),
                qr_code=qr_code(f"{network or site}{invite_url(code)}"),
            )
        self._update(
            host_is_away=invitation.host_is_away and not invitation.is_own,
            stage="queue" if invitation.is_own else "invite",
            invited_to=plan.kind,
            host=invitation.host_name,
            host_id=invitation.host_account,
            long_code=code,
            terms=game_terms.invite_terms(invitation),
            placement="manual" if plan.by_hand else "random",
            link=f"{site}{invite_url(code)}",
            network_link=f"{network}{invite_url(code)}" if network and invitation.is_own else "",
            contest_url=new_contest_url(plan.options) if plan.kind == HUNT_KIND else "",
        )


def _without_nickname(form: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in form.items() if name != "nickname"}
