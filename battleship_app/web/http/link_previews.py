"""Adds Open Graph tags to each page as it is served: a build knows no host and no path."""

import gzip
import re
from html import escape
from typing import NamedTuple

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

PICTURE = "/preview.png"
PICTURE_SIZE = 1200, 630

_BUILT_IN_TAG = re.compile(rb'<meta[^>]* property="og:image"[^>]*>')

DESCRIPTION = "Battleship with tetris-shaped ships: at one screen, against the computer, or online."


class Preview(NamedTuple):
    """What a chat app shows for a pasted address. It is found from the path, and names nobody."""

    title: str
    line: str


_BY_PATH = {
    "/invite/[^/]+": Preview(
        "An invite to play · Battleship",
        "A friend invites you to a game. Open the link to accept. You need no account.",
    ),
    "/game/[^/]+/review": Preview(
        "A game’s review · Battleship", "Step through a finished game, move by move."
    ),
    "/daily": Preview(
        "The daily fleet · Battleship", "One hidden fleet, the same for everyone. You have one try."
    ),
    "/contest/(?!new/?$)[^/]+": Preview(
        "A contest · Battleship", "Everyone hunts the same fleets. Open the link to join."
    ),
    "/player/[^/]+": Preview("A player · Battleship", "Their ratings and their past games."),
    "/leaderboard": Preview("Leaderboard · Battleship", "The best rated players of each game."),
}


def link_preview(path: str) -> Preview:
    found = (each for pattern, each in _BY_PATH.items() if re.fullmatch(f"{pattern}/?", path))
    return next(found, Preview("Battleship", DESCRIPTION))


def with_link_previews(app: ASGIApp, public_url: str | None) -> ASGIApp:
    async def previewed(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") not in ("GET", "HEAD") or scope["path"].startswith("/assets/"):
            return await app(scope, receive, send)
        start: Message | None = None
        body = bytearray()

        async def send_with_tags(message: Message) -> None:
            nonlocal start
            if message["type"] == "http.response.start" and _is_page(message):
                start = message
            elif start is None:
                await send(message)
            else:
                body.extend(message.get("body", b""))
                if not message.get("more_body"):
                    page = _tagged(
                        bytes(body), MutableHeaders(scope=start), _tags(scope, public_url)
                    )
                    await send(start)
                    await send({"type": "http.response.body", "body": page})

        return await app(_for_whole_body(scope), receive, send_with_tags)

    return previewed


def _for_whole_body(scope: Scope) -> Scope:
    """Asks for a body that can be edited: whole, not sent by its path, and at most in gzip."""
    headers = MutableHeaders(raw=list(scope["headers"]))
    del headers["range"]
    accepted = headers.get("accept-encoding", "").lower().split(",")
    gzips = [each.strip() for each in accepted if each.partition(";")[0].strip() == "gzip"]
    headers["accept-encoding"] = gzips[0] if gzips else "identity"
    return {**scope, "headers": headers.raw, "extensions": {}}


def _is_page(start: Message) -> bool:
    return Headers(raw=start.get("headers", [])).get("content-type", "").startswith("text/html")


def _tagged(body: bytes, headers: MutableHeaders, tags: bytes) -> bytes:
    """Also corrects the headers. The answer to HEAD has no body to measure."""
    del headers["accept-ranges"], headers["content-length"]
    if not body:
        return body
    is_compressed = "content-encoding" in headers
    page = gzip.decompress(body) if is_compressed else body
    page = _BUILT_IN_TAG.sub(b"", page).replace(b"</head>", tags + b"</head>", 1)
    page = gzip.compress(page, mtime=0) if is_compressed else page
    headers["content-length"] = str(len(page))
    return page


def _tags(scope: Scope, public_url: str | None) -> bytes:
    site = public_url or f"{scope['scheme']}://{Headers(scope=scope).get('host', '')}"
    title, line = link_preview(scope["path"])
    # There is no og:url, since an address may hold an invite's code or a reset token.
    tags = {
        "og:type": "website",
        "og:site_name": "Battleship",
        "og:title": title,
        "og:description": line,
        "og:image": site + PICTURE,
        "og:image:type": "image/png",
        "og:image:width": str(PICTURE_SIZE[0]),
        "og:image:height": str(PICTURE_SIZE[1]),
        "og:image:alt": "Ships on a grid, some of them hit",
    }
    metas = (f'<meta property="{name}" content="{escape(value)}"/>' for name, value in tags.items())
    return "".join([*metas, '<meta name="twitter:card" content="summary_large_image"/>']).encode()
