"""Which events a browser may send, and in what shape.

Reflex lets a browser call any handler with any arguments. Here each handler's
own annotations are enforced, so a handler can trust its types.
"""

import inspect
import json
from functools import cache
from typing import Annotated, Any, NamedTuple, get_type_hints
from urllib.parse import urlsplit

import reflex as rx
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, create_model

from battleship_app.errors import Refusal
from battleship_app.web.page_state import is_server_only
from battleship_app.web.reflex_compat import browser_events
from battleship_app.web.reflex_compat.browser_events import stored_vars
from battleship_app.web.sockets.actions import ActionHeader

LONGEST_TEXT = 16_384

# A limit on length also makes pydantic refuse text that is not valid Unicode.
_STRICT = ConfigDict(strict=True, str_max_length=LONGEST_TEXT)


class BadEvent(Refusal):
    pass


def _parsable(address: str) -> str:
    urlsplit(address)
    return address


class _Route(BaseModel):
    model_config = _STRICT

    pathname: str = "/"
    asPath: Annotated[str, Field(pattern="^/"), AfterValidator(_parsable)] = "/"  # noqa: N815
    query: dict[str, str | list[str]] = {}


class _Event(BaseModel):
    model_config = _STRICT

    name: str
    payload: dict[str, Any] = {}
    router_data: _Route = _Route()


def _only_stored(values: dict[str, str | None]) -> dict[str, str | None]:
    if not values.keys() <= stored_vars().keys():
        raise ValueError("the page stores no such value")
    return values


_StoredValues = Annotated[dict[str, str | None], AfterValidator(_only_stored)]


class _Signature(NamedTuple):
    annotations: dict[str, Any]
    model: type[BaseModel]


def checked_event(data: object) -> dict[str, Any]:
    """The event with nothing but its known fields. Raises BadEvent."""
    try:
        event = _Event.model_validate(data).model_dump()
        _check_arguments(_signature(event["name"]), event["payload"])
    except ValidationError as error:
        raise _malformed(error) from error
    if _holds_nul(event):  # PostgreSQL could not even look it up
        raise BadEvent("That request was malformed: it holds a NUL character.")
    return event


def action_header(data: object) -> ActionHeader | None:
    """None for an event that wants no answer, such as Reflex's own. Raises BadEvent."""
    try:
        header = data.get("action") if isinstance(data, dict) else None
        return None if header is None else ActionHeader.model_validate(header)
    except ValidationError as error:
        raise _malformed(error) from error


def is_background(event: dict[str, Any]) -> bool:
    return _browser_handlers()[event["name"]].is_background


def _malformed(error: ValidationError) -> BadEvent:
    fault = error.errors()[0]
    where = ascii(fault["loc"][-1])[:40] if fault["loc"] else "the event"
    return BadEvent(f"That request was malformed at {where}: {fault['msg']}.")


def _check_arguments(signature: _Signature, payload: dict[str, Any]) -> None:
    try:
        forms = {
            name: browser_events.form_fields(value, signature.annotations.get(name))
            for name, value in payload.items()
            if browser_events.is_form(value)
        }
        arguments = json.dumps(payload | forms)
    except (TypeError, ValueError) as error:
        raise BadEvent("That request was malformed: its arguments cannot be read.") from error
    # As JSON, a strict model takes an object for a dataclass and a value for an enum.
    signature.model.model_validate_json(arguments)


def _holds_nul(data: object) -> bool:
    if isinstance(data, dict | list):
        return any(map(_holds_nul, data.values() if isinstance(data, dict) else data))
    return isinstance(data, str) and "\0" in data


@cache
def _browser_handlers() -> dict[str, rx.EventHandler]:
    own = (handler for handler in browser_events.app_handlers() if not is_server_only(handler))
    handlers = (*browser_events.REFLEX_HANDLERS, *own)
    return {browser_events.event_name(handler): handler for handler in handlers}


@cache
def _signature(event_name: str) -> _Signature:
    if (handler := _browser_handlers().get(event_name)) is None:
        raise BadEvent("The server does not know that request. Reload the page.")
    annotations = get_type_hints(handler.fn)
    if handler in browser_events.STORAGE_HANDLERS:
        annotations["vars"] = _StoredValues
    _, *parameters = inspect.signature(handler.fn).parameters.values()
    fields: dict[str, Any] = {
        each.name: (
            browser_events.wire_type(annotations.get(each.name, Any)),
            ... if each.default is each.empty else each.default,
        )
        for each in parameters
    }
    model = create_model("Arguments", __config__=_STRICT | {"extra": "forbid"}, **fields)
    return _Signature(annotations, model)
