"""Reads the guest and session cookies, and sets the guest cookie."""

from datetime import timedelta

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from battleship_app.core.caller import PERSON_ID, SESSION_ID
from battleship_app.core.settings import settings
from battleship_app.core.tokens import is_token, new_token, token_hash

GUEST_COOKIE = "battleship_guest"
SESSION_COOKIE = "battleship_session"
LIFETIME = timedelta(days=400)  # the longest that browsers allow
_ATTRIBUTES = f"Max-Age={LIFETIME.total_seconds():.0f}; Path=/; SameSite=Lax"

# Under `reflex run` the pages come from Vite, so a page has to set the cookie itself.
SET_COOKIE_SCRIPT = f"""{{
  const known = document.cookie.match(/(?:^|; ){GUEST_COOKIE}=([\\w-]{{43}})(?:;|$)/)?.[1];
  const digits = [...crypto.getRandomValues(new Uint8Array(43))].map((n) => (n % 16).toString(16));
  document.cookie = `{GUEST_COOKIE}=${{known ?? digits.join("")}}; {_ATTRIBUTES}`;
}}"""


def with_guest_cookie(app: ASGIApp) -> ASGIApp:
    """Put the person's and the session's ids in the ASGI scope. Each page renews the cookie."""

    async def with_guest(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await app(scope, receive, send)
        request = HTTPConnection(scope)
        session = request.cookies.get(SESSION_COOKIE, "")
        scope = {**scope, SESSION_ID: token_hash(session) if is_token(session) else ""}
        key = request.cookies.get(GUEST_COOKIE, "")
        sets_cookie = scope["type"] == "http"
        if not is_token(key):
            key = new_token()
            sets_cookie = sets_cookie and not _withholds_cookies(request)
        cookie = f"{GUEST_COOKIE}={key}; {_ATTRIBUTES}; HttpOnly{_secure(request)}"

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if "text/html" in headers.get("content-type", ""):
                    headers.append("set-cookie", cookie)
            await send(message)

        scope[PERSON_ID] = token_hash(key)
        return await app(scope, receive, send_with_cookie if sets_cookie else send)

    return with_guest


def _secure(request: HTTPConnection) -> str:
    """Behind a proxy that the settings do not name, only the public URL tells of HTTPS."""
    is_public = settings().public_url == f"https://{request.headers.get('host', '').lower()}"
    return "; Secure" if request.scope["scheme"] == "https" or is_public else ""


def _withholds_cookies(request: HTTPConnection) -> bool:
    """Embedded in another site, a browser sends no cookie. A new one must not replace it."""
    return (
        request.headers.get("sec-fetch-site") == "cross-site"
        and request.headers.get("sec-fetch-dest") != "document"
    )
