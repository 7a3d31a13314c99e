"""A player's own record: its page, and its line on an end screen."""

from contextlib import suppress
from typing import Any

import reflex as rx

from battleship_app.errors import Refusal
from battleship_app.presenters.record.milestones import milestone_lines
from battleship_app.presenters.record.record_page import RecordPage, record_page
from battleship_app.services.record.record import Records
from battleship_app.services.runtime.runtime import service
from battleship_app.states.page import PageState, server_only, watching


class OwnRecordState(PageState):
    own_record: rx.Field[RecordPage] = rx.field(default_factory=RecordPage)
    milestones: rx.Field[list[str]] = rx.field(default_factory=list)

    @rx.event
    @server_only
    async def load(self) -> Any:
        await self.clear()
        return OwnRecordState.watch

    @rx.event(background=True)
    @server_only
    async def watch(self) -> None:
        async with watching(service(Records).watch, self._tab(), self._time_zone()) as records:
            async for record in records:
                async with self:
                    if isinstance(record, Refusal):
                        self._refuse(record)
                    else:
                        self._update(own_record=record_page(record))

    @rx.event(background=True)
    @server_only
    async def load_milestones(self, match_id: str) -> None:
        with suppress(Refusal):  # nobody asked for them
            found = await service(Records).milestones(self._tab(), match_id)
            async with self:
                self._update(milestones=milestone_lines(found))
