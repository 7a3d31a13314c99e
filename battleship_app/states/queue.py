"""Waiting in the queue. Its address holds the choices, so a refresh or a restart joins again."""

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Any

import reflex as rx

from battleship_app.computer.levels import Level
from battleship_app.errors import Refusal
from battleship_app.presenters import game_terms
from battleship_app.presenters.choices import Reach
from battleship_app.presenters.plans import plan_from, preselected
from battleship_app.presenters.urls import game_url, invite_url, lobby_url
from battleship_app.reflex_compat.page_reload import current_reload, mark_loaded
from battleship_app.services.online.invites import Invites
from battleship_app.services.online.queue import Queue
from battleship_app.services.play.matches import Matches, Stale
from battleship_app.services.play.new_match import Plan
from battleship_app.services.runtime.runtime import runtime, service
from battleship_app.states.page import PageState, server_only, watching
from battleship_app.states.queued_players import QueuedPlayersState

REJOIN_SECONDS = 3
_MEANWHILE = ("computer", "daily", "lobby")
"""Where a player can go, and keep their place."""


class QueueState(PageState):
    queued: rx.Field[bool] = rx.field(False)
    waited: rx.Field[float] = rx.field(0.0)
    terms: rx.Field[str] = rx.field("")

    @rx.event
    @server_only
    async def load(self) -> Any:
        await self.clear()
        if not self.username:
            return rx.redirect(self.login_url, replace=True)
        self.terms = game_terms.queue_terms(self._plan())
        return [QueueState.watch, QueuedPlayersState.watch]

    @rx.event(background=True)
    @server_only
    async def watch(self) -> AsyncIterator[Any]:
        if (reload := current_reload()) and reload.has_actions and await self._leaves_first():
            return
        async with watching(service(Queue).wait, self._tab(), self._plan()) as waits:
            async for wait in waits:
                if isinstance(wait, Refusal):
                    async with self:
                        self.queued = True
                        self._refuse(wait)
                elif wait.match_id:
                    yield rx.redirect(game_url(wait.match_id), replace=True)
                else:
                    async with self:
                        self._update(queued=True, waited=wait.seconds)
                        self._accept()

    @rx.event
    async def leave_queue(self, instead: str) -> Any:
        """`instead` is menu or invite, or one of _MEANWHILE. A match already made comes first."""
        try:
            if not self.queued or instead not in ("menu", "invite", *_MEANWHILE):
                raise Stale
            if match_id := await service(Queue).leave(
                self._tab(), keep_place=instead in _MEANWHILE
            ):
                return rx.redirect(game_url(match_id), replace=True)
            self.queued = False
            return rx.redirect(await self._go_on_to(instead), replace=True)
        except Refusal as refusal:
            self._refuse(refusal)
            return rx.redirect("/", replace=True) if self.terms and not self.queued else None

    async def _leaves_first(self) -> bool:
        """Waits for the actions of a page that has reconnected. One may be to leave the queue."""
        async with self:
            self.queued = True
        mark_loaded()
        await runtime().clock.sleep(REJOIN_SECONDS)
        async with self:
            return not self.queued

    async def _go_on_to(self, instead: str) -> str:
        if instead == "invite":
            return invite_url(await service(Invites).create(self._tab(invite_url), self._plan()))
        if instead == "computer":
            plan = replace(self._plan(), level=Level.OFFICER)
            return game_url((await service(Matches).start(self._tab(game_url), plan)).match_id)
        return "/daily" if instead == "daily" else lobby_url(self._plan().kind)

    def _plan(self) -> Plan:
        return plan_from(preselected(self.router.url.query_parameters, Reach.QUEUE))
