"""Which events a browser may send, and in what shape.

Reflex lets a browser call any handler with any arguments. Here each handler's
own annotations are enforced, so a handler can trust its types.
"""

import inspect
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, get_type_hints

import reflex as rx
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    TypeAdapter,
    ValidationError,
    create_model,
)
from reflex.event import EventHandler
from reflex.state import BaseState, FrontendEventExceptionState, OnLoadInternalState
from reflex.utils.format import format_event_handler
from reflex_base.utils.form import FORM_DATA_ENTRIES_KEY

from battleship_app.errors import Refusal
from battleship_app.states.page import PageState

# Handlers whose names begin so are run by a page load or by the server.
# Started by a browser, a watcher would outlive its page.
SERVER_ONLY = ("apologise", "clear", "load", "watch", "setvar")

_REFLEX_OWN = (
    rx.State.event_handlers["hydrate_and_load"],
    OnLoadInternalState.event_handlers["on_load_internal"],
    FrontendEventExceptionState.event_handlers["handle_frontend_exception"],
)


class BadEvent(Refusal):
    pass


class _Route(BaseModel):
    # A limit on length also makes pydantic refuse text that is not valid Unicode.
    model_config = ConfigDict(strict=True, str_max_length=16_384)

    pathname: str = "/"
    asPath: str = "/"  # noqa: N815
    query: dict[str, str | list[str]] = {}


_FORM_ENTRIES = TypeAdapter(list[tuple[str, str]])


def _unwrap_form(argument: Any) -> Any:
    """A submitted form arrives as a list of pairs, under a key of Reflex's."""
    if isinstance(argument, dict) and FORM_DATA_ENTRIES_KEY in argument:
        return dict(_FORM_ENTRIES.validate_python(argument[FORM_DATA_ENTRIES_KEY]))
    return argument


class _Event(BaseModel):
    model_config = ConfigDict(strict=True)

    name: str
    payload: dict[str, Annotated[Any, AfterValidator(_unwrap_form)]] = {}
    router_data: _Route = _Route()


def checked_event(data: Any) -> dict[str, Any]:
    """The event with nothing but its known fields. Raises BadEvent."""
    try:
        event = _Event.model_validate(data)
        if (arguments := _arguments_by_event().get(event.name)) is None:
            raise BadEvent("The server does not know that request. Reload the page.")
        arguments.model_validate(event.payload)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ascii(fault["loc"][-1])[:40] if fault["loc"] else "the event"
        raise BadEvent(f"That request was malformed at {where}: {fault['msg']}.") from error
    if _holds_nul(known := event.model_dump()):  # PostgreSQL could not even look it up
        raise BadEvent("That request was malformed: it holds a NUL character.")
    return known


def _holds_nul(data: Any) -> bool:
    if isinstance(data, dict | list):
        return any(map(_holds_nul, data.values() if isinstance(data, dict) else data))
    return isinstance(data, str) and "\0" in data


@cache
def own_handlers() -> dict[str, EventHandler]:
    """Those that a browser may call, by the name of their event."""
    return {format_event_handler(handler): handler for handler in _browser_handlers(PageState)}


@cache
def _arguments_by_event() -> dict[str, type[BaseModel]]:
    handlers = (*_REFLEX_OWN, *own_handlers().values())
    return {format_event_handler(handler): _arguments(handler) for handler in handlers}


def _browser_handlers(state: type[BaseState]) -> Iterator[EventHandler]:
    for name, handler in state.event_handlers.items():
        if not name.startswith(SERVER_ONLY):
            yield handler
    for substate in state.get_substates():
        yield from _browser_handlers(substate)


def _arguments(handler: EventHandler) -> type[BaseModel]:
    types = get_type_hints(handler.fn)
    _, *parameters = inspect.signature(handler.fn).parameters.values()
    fields: dict[str, Any] = {
        each.name: (types[each.name], ... if each.default is each.empty else each.default)
        for each in parameters
    }
    config = ConfigDict(strict=True, extra="forbid", str_max_length=16_384)
    return create_model("Arguments", __config__=config, **fields)
