"""The daily fleet: its card in the lobby, and the page that leads into the hunt."""

from datetime import date
from typing import Any

import reflex as rx

from battleship_app.errors import Refusal
from battleship_app.presenters.contests.lobby import DailyCard, daily_card
from battleship_app.presenters.urls import game_url
from battleship_app.services.contests.daily import Daily
from battleship_app.services.runtime.runtime import service
from battleship_app.states.page import PageState, server_only, watching


class DailyState(PageState):
    daily: rx.Field[DailyCard] = rx.field(default_factory=DailyCard)
    no_daily: rx.Field[str] = rx.field("")

    @rx.event
    @server_only
    async def load(self) -> Any:
        await self.clear()
        try:
            match_id = await service(Daily).play(self._tab(), self._time_zone(), self._date())
        except Refusal as refusal:
            self.no_daily = str(refusal)
            return None
        return rx.redirect(game_url(match_id), replace=True)

    @rx.event(background=True)
    @server_only
    async def watch(self) -> None:
        async with watching(service(Daily).watch, self._tab(), self._time_zone()) as calendars:
            async for calendar in calendars:
                if not isinstance(calendar, Refusal):  # the lobby's own watcher says why
                    async with self:
                        self._update(daily=daily_card(calendar))

    def _date(self) -> date | None:
        asked = self.router.url.query_parameters.get("date", "").strip()
        try:
            return date.fromisoformat(asked) if asked else None
        except ValueError:
            raise Refusal("A date is written as in 2030-01-31.") from None
