"""The end of a hunt."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from datetime import timedelta
from typing import Any

import reflex as rx

from battleship_app.errors import Refusal
from battleship_app.presenters.contests.hunt_result import ResultCard, contest_card, daily_card
from battleship_app.services.caller import Caller
from battleship_app.services.contests.daily import Daily
from battleship_app.services.contests.hunts import Hunts
from battleship_app.services.runtime.runtime import service
from battleship_app.states.page import PageState, server_only, watching


class HuntState(PageState):
    hunt_result: rx.Field[ResultCard] = rx.field(default_factory=ResultCard)

    @rx.event(background=True)
    @server_only
    async def watch(self, match_id: str) -> AsyncIterator[Any]:
        shown: ResultCard | None = None
        async with watching(
            _cards, self._tab(), match_id, self._time_zone(), self._site()
        ) as cards:
            async for card in cards:
                if not isinstance(card, Refusal):  # the game's own watcher says why
                    async with self:
                        self._update(hunt_result=card)
                    # An open page follows to the next round, so that a class begins it together.
                    if shown and not shown.get("rerun_url") and (rerun := card.get("rerun_url")):
                        yield rx.redirect(rerun)
                    shown = card


async def _cards(
    tab: Caller, match_id: str, utc_offset: timedelta, site: str
) -> AsyncGenerator[ResultCard, None]:
    async with aclosing(service(Hunts).watch(tab, match_id)) as results:
        async for result in results:
            if result.contest.is_daily:
                yield daily_card(result, await service(Daily).result(tab, result, utc_offset), site)
            else:
                yield contest_card(result)
