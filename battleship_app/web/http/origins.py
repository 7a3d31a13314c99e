"""Refuses sockets and posts that another site's page makes with our cookie."""

import logging
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_DEFAULT_PORTS = {"http": 80, "https": 443}
_LONGEST_LOGGED = 300

log = logging.getLogger(__name__)


def is_our_origin(origin: str, host: str, public_url: str | None, dev_port: int | None) -> bool:
    """True for the request's own host, and for the public URL.

    Under `reflex run` the pages come from the same host name on `dev_port`.
    """
    try:
        page = _address(origin)
        scheme, name, port = _address(f"{page[0]}://{host}")
        ours = [(scheme, name, port), (scheme, name, dev_port)]
        if public_url:
            ours.append(_address(public_url))
        return page in ours
    except (ValueError, KeyError):
        return False


def same_origin_only(app: ASGIApp, public_url: str | None, dev_port: int | None) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        answer = app
        if scope["type"] != "lifespan" and scope.get("method") not in ("GET", "HEAD"):
            headers = Headers(scope=scope)
            # Browsers always send an Origin here, and only a browser has a cookie to misuse.
            origin, host = headers.get("origin"), headers.get("host", "")
            if origin and not is_our_origin(origin, host, public_url, dev_port):
                scheme = scope["scheme"].replace("ws", "http")
                _log_once(origin[:_LONGEST_LOGGED], f"{scheme}://{host}"[:_LONGEST_LOGGED])
                answer = (
                    WebSocketClose()
                    if scope["type"] == "websocket"
                    else PlainTextResponse("Requests from another site are refused.", 403)
                )
        await answer(scope, receive, send)

    return guarded


@lru_cache(maxsize=100)  # a refused page tries again every few seconds
def _log_once(page: str, server: str) -> None:
    log.warning(
        "A page at %s was refused, because it reached this server as %s. If the first is your "
        "site, set BATTLESHIP_PUBLIC_URL to it, or have the proxy pass the Host header whole.",
        page,
        server,
    )


def _address(url: str) -> tuple[str, str | None, int]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or _DEFAULT_PORTS[parts.scheme]
