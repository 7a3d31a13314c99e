import reflex as rx
from reflex.constants import StateManagerMode
from reflex.plugins import SitemapPlugin

config = rx.Config(
    app_name="bare",
    state_manager_mode=StateManagerMode.MEMORY,
    telemetry_enabled=False,
    disable_plugins=[SitemapPlugin],
)
