"""The cookie that says which browser is asking."""

from datetime import timedelta

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from battleship_app.services.tabs import PERSON_ID, guest_id, is_guest_key, new_guest_key

GUEST_COOKIE = "battleship_guest"
LIFETIME = timedelta(days=400)  # the longest that browsers allow


def know_guests(app: ASGIApp) -> ASGIApp:
    """Name the person in each request's scope, and renew their cookie on each visit.

    The cookie goes out with every page, and with every socket too: under
    `reflex run` the pages come from another server.
    """

    async def with_guest(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await app(scope, receive, send)
        request = HTTPConnection(scope)
        key = request.cookies.get(GUEST_COOKIE, "")
        if not is_guest_key(key):
            key = new_guest_key()
            if _withholds_cookies(request):
                return await app({**scope, PERSON_ID: guest_id(key)}, receive, send)
        cookie = (
            f"{GUEST_COOKIE}={key}; Max-Age={LIFETIME.total_seconds():.0f}; "
            "Path=/; HttpOnly; SameSite=Lax"
        )

        async def send_with_cookie(message: Message) -> None:
            if message["type"] in ("http.response.start", "websocket.accept"):
                message.setdefault("headers", [])
                headers = MutableHeaders(scope=message)
                if scope["type"] == "websocket" or "text/html" in headers.get("content-type", ""):
                    headers.append("set-cookie", cookie)
            await send(message)

        return await app({**scope, PERSON_ID: guest_id(key)}, receive, send_with_cookie)

    return with_guest


def _withholds_cookies(request: HTTPConnection) -> bool:
    """Embedded in another site, a browser sends no cookie. A new one must not replace it."""
    return (
        request.headers.get("sec-fetch-site") == "cross-site"
        and request.headers.get("sec-fetch-dest") != "document"
    )
