"""Reaches the task in which Reflex runs one event. Reflex tells no one when a handler has ended."""

import asyncio
from collections.abc import Callable
from typing import Any

import reflex as rx
from reflex.event import Event
from reflex.state import BaseState


class WatchedPayload(dict[str, Any]):
    """An event's arguments. Reflex passes this very object on to its middleware."""

    def __init__(self, arguments: dict[str, Any], on_start: Callable[[], object]) -> None:
        """`on_start` runs in the event's task before the handler, so it can set a ContextVar."""
        super().__init__(arguments)
        self.on_start = on_start
        self.succeeded: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        """Done when the handler has ended and its updates have been sent."""

    def finish(self, task: asyncio.Task[Any]) -> None:
        if not self.succeeded.done():
            self.succeeded.set_result(not task.cancelled() and task.exception() is None)


class PayloadWatcher(rx.Middleware):
    async def preprocess(self, app: rx.App, state: BaseState, event: Event) -> None:
        if isinstance(payload := event.payload, WatchedPayload) and (
            task := asyncio.current_task()
        ):
            task.add_done_callback(payload.finish)
            payload.on_start()
