"""How long browsers may keep what we serve."""

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send


def with_cache_headers(app: ASGIApp) -> ASGIApp:
    """Built files carry a hash in their name and are kept; a page is checked on every visit."""

    async def cached(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_header(message: Message) -> None:
            if message["type"] == "http.response.start":
                built = scope["path"].startswith("/assets/") and message["status"] in (200, 304)
                policy = "public, max-age=31536000, immutable" if built else "private, no-cache"
                MutableHeaders(scope=message).setdefault("cache-control", policy)
            await send(message)

        await app(scope, receive, send_with_header if scope["type"] == "http" else send)

    return cached
