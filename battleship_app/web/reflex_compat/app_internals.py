"""What the app needs to know of Reflex's server: its mode, its build, its overlay, its shutdown."""

from collections.abc import Callable
from pathlib import Path

import reflex as rx
from reflex.constants import Dirs
from reflex.utils.exec import is_prod_mode
from reflex.utils.prerequisites import get_web_dir
from reflex_base.event.processor.event_processor import QueueShutDown

_OVERLAY = 5, "Overlay"


def is_production() -> bool:
    """If not, the pages come from Vite, on another port than the backend."""
    return is_prod_mode()


def built_pages() -> Path:
    return get_web_dir() / Dirs.STATIC


def replace_overlay(app: rx.App, component: Callable[[], rx.Component]) -> None:
    """Puts a component at the root of every page, in place of Reflex's connection banner.

    `extra_app_wraps` could add ours, but would leave Reflex's banner and its toasts in.
    """
    if _OVERLAY not in app.app_wraps:
        raise RuntimeError("Reflex's overlay has a new key: change replace_overlay to match.")
    app.app_wraps[_OVERLAY] = lambda _: component()


def is_shutdown(exception: Exception) -> bool:
    """True for the error of a handler that was under way when its worker began to stop."""
    return isinstance(exception, QueueShutDown)
