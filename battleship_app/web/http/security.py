"""The headers that tell a browser what our pages may do."""

import base64
import hashlib
import re
from pathlib import Path
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from battleship_app.web.urls import safe_redirect

_HEADERS = {
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    "referrer-policy": "same-origin",  # an address may hold a reset token
    "permissions-policy": "camera=(), microphone=(), geolocation=(), payment=()",
}
_INLINE_SCRIPT = re.compile(rb"<script(?![^>]*\ssrc=)[^>]*>(.*?)</script>", re.DOTALL)


def content_policy(pages: Path) -> str:
    """Only this origin, no eval, and of inline scripts only those in the built pages."""
    scripts = {
        f"'sha256-{base64.b64encode(hashlib.sha256(script).digest()).decode()}'"
        for page in pages.rglob("*.html")
        for script in _INLINE_SCRIPT.findall(page.read_bytes())
    }
    return "; ".join(
        [
            "default-src 'self'",
            " ".join(["script-src 'self'", *sorted(scripts)]),
            "style-src 'self' 'unsafe-inline'",  # React sets a board's size on the element
            "img-src 'self' data:",  # the stylesheet's own marks
            "object-src 'none'",
            "base-uri 'none'",
            "form-action 'self'",
            "frame-ancestors 'none'",
        ]
    )


def with_security_headers(app: ASGIApp, policy: str) -> ASGIApp:
    async def secured(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                _secure(MutableHeaders(scope=message), scope, policy)
            await send(message)

        await app(scope, receive, send_with_headers if scope["type"] == "http" else send)

    return secured


def _secure(headers: MutableHeaders, scope: Scope, policy: str) -> None:
    headers.update(_HEADERS)
    is_page = "text/html" in headers.get("content-type", "")
    if is_page or not scope["path"].startswith("/assets/"):
        headers["content-security-policy"] = policy
    # HSTS covers every port of a host, which on localhost would include other programs.
    host = Headers(scope=scope).get("host", "").partition(":")[0]
    if scope["scheme"] == "https" and host != "localhost":
        headers["strict-transport-security"] = "max-age=31536000"
        headers["cross-origin-opener-policy"] = "same-origin"  # over plain HTTP it is an error
    if location := headers.get("location"):
        # Only the browser knows by which scheme, host and port it reached us.
        url = urlsplit(location)
        headers["location"] = safe_redirect(url._replace(scheme="", netloc="").geturl())
