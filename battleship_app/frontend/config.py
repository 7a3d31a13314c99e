"""Reflex's configuration, for `reflex run` and `battleship serve` alike."""

import os
from typing import Any

import reflex as rx
from reflex.constants import StateManagerMode
from reflex.plugins import SitemapPlugin

from battleship_app.frontend.toolchain import install_bun, use_npm_registry
from battleship_app.reflex_compat.same_origin import SameOriginSocket

_ENVIRONMENT = {
    "REFLEX_CHECK_LATEST_VERSION": "false",
    # A silent drop is noticed within the sum of these two.
    "REFLEX_SOCKET_INTERVAL": "8s",
    "REFLEX_SOCKET_TIMEOUT": "10s",
}


def reflex_config() -> rx.Config:
    for name, value in _ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    tools: dict[str, Any] = {}
    if not os.environ.get("__REFLEX_SKIP_COMPILE"):
        use_npm_registry()
        if bun := install_bun():
            tools["bun_path"] = bun
    return rx.Config(
        app_name="battleship_app",
        # On disk, States would leave fleets lying about in pickles.
        state_manager_mode=StateManagerMode.MEMORY,
        # reflex_compat drops a State when its socket closes; it must not expire before that.
        redis_token_expiration=365 * 24 * 3600,
        # No CORS headers for anyone. routes/origins.py decides who may connect.
        cors_allowed_origins=[],
        default_color_mode="dark",
        telemetry_enabled=False,
        show_built_with_reflex=False,
        plugins=[SameOriginSocket()],
        disable_plugins=[SitemapPlugin],
        **tools,
    )
