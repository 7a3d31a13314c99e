"""The middleware around Reflex's ASGI app."""
