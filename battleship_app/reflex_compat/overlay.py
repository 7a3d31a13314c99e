"""Puts a component at the root of every page, in place of Reflex's connection banner."""

from collections.abc import Callable

import reflex as rx

_OVERLAY = 5, "Overlay"


def replace_overlay(app: rx.App, component: Callable[[], rx.Component]) -> None:
    """`extra_app_wraps` could add ours, but would leave Reflex's banner and its toasts in."""
    if _OVERLAY not in app.app_wraps:
        raise RuntimeError("Reflex's overlay has a new key: change replace_overlay to match.")
    app.app_wraps[_OVERLAY] = lambda _: component()
