"""Restarts a service's watcher after an outage or a rate limit."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import ParamSpec, TypeVar

from battleship_app.errors import Refusal
from battleship_app.reflex_compat.page_reload import mark_loaded
from battleship_app.services.runtime.rate_limit import TooFast
from battleship_app.services.runtime.runtime import runtime
from battleship_app.storage.database import StorageFault

P = ParamSpec("P")
T = TypeVar("T")

RETRY_SECONDS = 2


def watching(
    watcher: Callable[P, AsyncGenerator[T, None]], *args: P.args, **kwargs: P.kwargs
) -> aclosing[AsyncGenerator[T | Refusal, None]]:
    """Yields the watcher's values, and any Refusal that it raises. A temporary one is retried."""

    async def changes() -> AsyncGenerator[T | Refusal, None]:
        while True:
            try:
                async with aclosing(watcher(*args, **kwargs)) as watched:
                    async for change in watched:
                        yield change
                        mark_loaded()
                return
            except Refusal as refusal:
                yield refusal
                mark_loaded()
                if not isinstance(refusal, StorageFault | TooFast):
                    return
            await runtime().clock.sleep(RETRY_SECONDS)

    return aclosing(changes())
