"""Running one of our own handlers for a browser.

Reflex's event queue is made for chains, generators and background work, which a click never is.
Going round it spares each click that queue's tasks and bookkeeping.
"""

from inspect import isawaitable
from typing import Any

from reflex.event import Event, EventHandler
from reflex.state import BaseState, StateUpdate

from battleship_app.states.page import PageState, log_fault


async def answer(root: BaseState, handler: EventHandler, arguments: dict[str, Any]) -> StateUpdate:
    """The caller holds the State's lock. A handler may return one event for the browser."""
    assert handler.state is not None
    state, returned = root._get_state_from_cache(handler.state), None
    try:
        result = handler.fn(state, **arguments)
        returned = await result if isawaitable(result) else result
    except Exception as fault:
        log_fault(fault)
        root._get_state_from_cache(PageState).apologise()
    update = StateUpdate(root.get_delta(), Event.from_event_type(returned) if returned else [])
    root._clean()
    return update
