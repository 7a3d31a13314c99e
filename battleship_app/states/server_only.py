"""Marks the handlers that no browser may call. Reflex itself lets a browser call them all."""

from collections.abc import Callable
from typing import Any, TypeVar

import reflex as rx

Function = TypeVar("Function", bound=Callable[..., Any])

_MARK = "battleship_server_only"


def server_only(handler: Function) -> Function:
    """Goes under `@rx.event`. The handler still runs from `on_load`, or when another yields it.

    Every watcher needs it: one that a browser started would outlive its page.
    """
    setattr(handler, _MARK, True)
    return handler


def is_server_only(handler: rx.EventHandler) -> bool:
    return hasattr(handler.fn, _MARK)
