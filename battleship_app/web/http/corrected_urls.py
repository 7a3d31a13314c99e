"""Redirects a page's address that is written loosely, such as /Login or /join/CODE."""

from urllib.parse import quote

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from battleship_app.core.addresses import corrected_url


def with_corrected_urls(app: ASGIApp) -> ASGIApp:
    async def corrected(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") in ("GET", "HEAD"):
            query = scope["query_string"].decode(errors="replace")
            if meant := corrected_url(quote(scope["path"]), query):
                return await RedirectResponse(meant)(scope, receive, send)
        return await app(scope, receive, send)

    return corrected
