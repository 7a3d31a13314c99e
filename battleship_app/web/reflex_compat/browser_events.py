"""What a browser can send to Reflex: the events, their arguments, and the vars that it stores."""

from collections.abc import Iterator
from functools import cache
from typing import Any, get_origin

import reflex as rx
from reflex.state import (
    BaseState,
    FrontendEventExceptionState,
    OnLoadInternalState,
    UpdateVarsInternalState,
)
from reflex.utils.format import format_event_handler
from reflex_base.constants.state import FIELD_MARKER
from reflex_base.utils.form import FORM_DATA_ENTRIES_KEY, FormData, transform_form_data

STORAGE_HANDLERS = (
    rx.State.event_handlers["hydrate_and_load"],
    UpdateVarsInternalState.event_handlers["update_vars_internal"],
)
"""Each takes the browser's stored values, such as those of `rx.LocalStorage`, as `vars`."""

REFLEX_HANDLERS = (
    *STORAGE_HANDLERS,
    OnLoadInternalState.event_handlers["on_load_internal"],
    FrontendEventExceptionState.event_handlers["handle_frontend_exception"],
)
"""Those that Reflex's own frontend calls."""


def event_name(handler: rx.EventHandler) -> str:
    return format_event_handler(handler)


def app_handlers(state: type[BaseState] = rx.State) -> Iterator[rx.EventHandler]:
    """Those that the app has written. Reflex adds `setvar`, which sets any var, to every State."""
    # The class that an rx.ComponentState makes for each use claims to be in Reflex.
    if issubclass(state, rx.ComponentState) or not state.__module__.startswith("reflex."):
        yield from (handler for name, handler in state.event_handlers.items() if name != "setvar")
    for substate in state.get_substates():
        yield from app_handlers(substate)


def is_form(argument: object) -> bool:
    """A submitted form arrives as a list of pairs, under a key of Reflex's."""
    return isinstance(argument, dict) and FORM_DATA_ENTRIES_KEY in argument


def form_fields(form: dict[str, Any], annotation: Any) -> dict[str, Any]:
    """What Reflex will pass to a parameter with this annotation. Raises TypeError or ValueError."""
    return dict(transform_form_data(form, annotation))


def wire_type(annotation: Any) -> Any:
    """The annotation, with Reflex's multi-value form class taken as the dict that it acts as."""
    return dict[str, Any] if (get_origin(annotation) or annotation) is FormData else annotation


@cache
def stored_vars(state: type[BaseState] = rx.State) -> dict[str, tuple[type[BaseState], str]]:
    """The vars that a browser stores, such as `rx.LocalStorage`, in this State and its substates.

    Gives the class and name of each, by its key in an event.
    """
    found = {
        f"{state.get_full_name()}.{name}{FIELD_MARKER}": (state, name)
        for name in state.base_vars
        if state._is_client_storage(name)
    }
    for substate in state.get_substates():
        found |= stored_vars(substate)
    return found


async def reset_except_stored(state: rx.State) -> None:
    """`reset()` would also overwrite what the browser has stored, and send every var."""
    for cls, defaults in _defaults(type(state)).items():
        owner = await state.get_state(cls)
        for name, default in defaults.items():
            if owner.get_value(name) != default:
                setattr(owner, name, cls.get_fields()[name].default_value())


@cache
def _defaults(state: type[BaseState]) -> dict[type[BaseState], dict[str, Any]]:
    """For this State and each substate, the default of each var of its own that is not stored."""
    inherited = parent.get_fields() if (parent := state.get_parent_state()) else {}
    found = {
        state: {
            name: field.default_value()
            for name, field in state.get_fields().items()
            if name not in inherited and not state._is_client_storage(name)
        }
    }
    for substate in state.get_substates():
        found |= _defaults(substate)
    return found
