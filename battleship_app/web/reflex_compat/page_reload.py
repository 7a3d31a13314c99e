"""Holds back the updates to a page that has reconnected, until its new State has loaded.

A new socket's State starts empty. Sent as they come, the updates would blank the page for a moment,
and React would drop what was typed in it, its dialogs and its focus.
"""

import asyncio
from collections import defaultdict
from contextlib import suppress

import reflex as rx
from reflex.state import StateUpdate
from reflex_base.event.context import EventContext
from reflex_base.event.processor.future import EventFuture

LONGEST_WAIT_SECONDS = 8

RELOADS: dict[str, "PageReload"] = {}
"""Those under way, by the key of their State."""


class PageReload:
    def __init__(self, *, has_actions: bool, was_away: bool) -> None:
        self.has_actions = has_actions
        """Whether the page has actions waiting, which it will send once it has loaded."""
        self.was_away = was_away
        """Whether another player may have come to the screen while the page was offline."""
        self.has_started = False
        self.update = StateUpdate()
        self._first_event: asyncio.Future[EventFuture] = asyncio.Future()
        self.loaded: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)

    def hold(self, update: StateUpdate) -> None:
        for state, delta in update.delta.items():
            self.update.delta[state] = {**self.update.delta.get(state, {}), **delta}  # pyright: ignore[reportIndexIssue]
        self.update.events.extend(update.events)

    def start(self, app: rx.App) -> None:
        """To be called in the task of the socket's first event, from which all loading descends."""
        self._first_event.set_result(app.event_processor._futures[EventContext.get().txid])

    async def wait(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                await self._wait_for(await asyncio.shield(self._first_event))

    async def _wait_for(self, event: EventFuture) -> None:
        loaded = self.loaded[event.txid]
        event.add_done_callback(lambda _: loaded.set())
        await loaded.wait()
        for child in event.children:
            await self._wait_for(child)


def current_reload() -> PageReload | None:
    """In a handler: the reload that it is part of, if its page has just reconnected."""
    return RELOADS.get(EventContext.get().token) if RELOADS else None


def mark_loaded() -> None:
    """A background event calls this once it has drawn its part, since it does not end."""
    if reload := current_reload():
        reload.loaded[EventContext.get().txid].set()
