"""Finds the vars that a browser stores: `rx.LocalStorage`, `rx.SessionStorage`, `rx.Cookie`."""

from functools import cache

import reflex as rx
from reflex.state import BaseState
from reflex_base.constants.state import FIELD_MARKER


@cache
def stored_vars(state: type[BaseState] = rx.State) -> dict[str, tuple[type[BaseState], str]]:
    """The class and name of each in this State and its substates, by its key in an event."""
    found = {
        f"{state.get_full_name()}.{name}{FIELD_MARKER}": (state, name)
        for name in state.base_vars
        if state._is_client_storage(name)
    }
    for substate in state.get_substates():
        found |= stored_vars(substate)
    return found


async def reset_except_stored(state: rx.State) -> None:
    """`reset()` alone would overwrite what the browser has stored with the defaults."""
    stored = [(await state.get_state(cls), name) for cls, name in stored_vars(type(state)).values()]
    values = [getattr(owner, name) for owner, name in stored]
    state.reset()
    for (owner, name), value in zip(stored, values, strict=True):
        setattr(owner, name, value)
