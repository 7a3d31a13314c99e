"""Wraps Reflex's ASGI app in our HTTP routes and our middleware."""

from collections.abc import Sequence

from reflex.config import get_config
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route, Router
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from battleship_app.core.health import Health
from battleship_app.core.runtime import service
from battleship_app.core.settings import settings
from battleship_app.web.http.corrected_urls import with_corrected_urls
from battleship_app.web.http.guests import with_guest_cookie
from battleship_app.web.http.link_previews import with_link_previews
from battleship_app.web.http.origins import same_origin_only
from battleship_app.web.http.proxies import behind_proxies
from battleship_app.web.http.security import content_policy, with_security_headers
from battleship_app.web.reflex_compat.app_internals import built_pages, is_production
from battleship_app.web.sockets.limits import limit_sockets


def with_middleware(reflex: ASGIApp, routes: Sequence[Route]) -> ASGIApp:
    """The last middleware listed runs first."""
    public_url = settings().public_url
    pages = Mount("", with_corrected_urls(with_link_previews(reflex, public_url)))
    api = Router([Route("/health", _health), *routes, pages])
    api = limit_sockets(api)
    api = _with_cache_headers(api)
    api = with_guest_cookie(api)
    api = same_origin_only(api, public_url, dev_port=None if is_production() else _port())
    api = with_security_headers(api, content_policy(built_pages()))
    return behind_proxies(api, settings().trusted_proxies, settings().platform)


def default_site() -> str:
    """The site's address for a link that is made with no page to ask, such as a mailed one."""
    return settings().public_url or settings().network_url or f"http://localhost:{_port()}"


def _port() -> int:
    return get_config().frontend_port or 3000


async def _health(_: Request) -> Response:
    """For whatever monitors the server."""
    health = service(Health)
    headers = {"cache-control": "no-store"}
    if await health.is_ok():
        return JSONResponse({"status": "ok", "database": "ok"}, headers=headers)
    return JSONResponse(
        {"status": "down", "database": "down", "why": health.causes()}, 503, headers
    )


def _with_cache_headers(app: ASGIApp) -> ASGIApp:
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
