"""Forms that go by plain POST, so that no password passes through a socket or a State.

forms.js sends them and shows the answer: errors by field, a notice, or where to go next.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from urllib.parse import parse_qsl

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from battleship_app.accounts import sessions
from battleship_app.accounts.credentials import BadForm
from battleship_app.core.caller import PERSON_ID, SESSION_ID
from battleship_app.core.database.database import StorageFault
from battleship_app.core.rate_limit import TooFast
from battleship_app.core.runtime import runtime
from battleship_app.errors import Refusal
from battleship_app.web.http.guests import SESSION_COOKIE
from battleship_app.web.http.proxies import address_of

LARGEST_FORM = 16 * 1024
FORM_SECONDS = 15
LONGEST_SILENCE_SECONDS = 15


class TooLarge(Refusal):
    pass


class TooSlow(Refusal):
    def __init__(self) -> None:
        super().__init__("That took too long to arrive. Check your connection, and try again.")


@dataclass(frozen=True)
class Posted:
    fields: defaultdict[str, str]
    session_id: str
    address: str
    guest_id: str


@dataclass(frozen=True)
class Answer:
    next: str = ""
    notice: str = ""
    session_key: str | None = None
    """A new cookie, or "" to clear it. None leaves it alone."""


# Any other refusal, such as a mistyped field, has status 200, so that browsers log no error.
_STATUS = {TooFast: 429, TooLarge: 413, TooSlow: 408, StorageFault: 503}


def form_route(path: str, handle: Callable[[Posted], Awaitable[Answer]]) -> Route:
    async def with_fields(request: Request) -> Answer:
        scope = request.scope
        return await handle(
            Posted(await _fields(request), scope[SESSION_ID], address_of(scope), scope[PERSON_ID])
        )

    return post_route(path, with_fields)


def post_route(path: str, handle: Callable[[Request], Awaitable[Answer]]) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            runtime().limits.forms.spend(address_of(request.scope))
            answer = await handle(request)
        except Refusal as refusal:
            errors = refusal.errors if isinstance(refusal, BadForm) else {"form": str(refusal)}
            status = next((_STATUS[kind] for kind in _STATUS if isinstance(refusal, kind)), 200)
            response = JSONResponse({"errors": errors}, status)
        else:
            response = JSONResponse({"next": answer.next, "notice": answer.notice})
            if answer.session_key is not None:
                _set_session(response, answer.session_key, request)
        # Only our own origins get this far. Under `reflex run` the page's is another port.
        if origin := request.headers.get("origin"):
            response.headers["access-control-allow-origin"] = origin
            response.headers["access-control-allow-credentials"] = "true"
        return response

    return Route(path, endpoint, methods=["POST"])


async def body_of(request: Request, most: int, too_large: str, seconds: float) -> bytes:
    """Raises TooLarge as soon as it is known to be, and TooSlow after `seconds` or a silence."""
    stated = request.headers.get("content-length", "")
    body = bytearray()
    if stated.isdecimal() and int(stated[:20]) > most:
        raise TooLarge(too_large)
    try:
        async with asyncio.timeout(seconds), asyncio.timeout(LONGEST_SILENCE_SECONDS) as silence:
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise TooLarge(too_large)
                silence.reschedule(asyncio.get_running_loop().time() + LONGEST_SILENCE_SECONDS)
    except TimeoutError as error:
        raise TooSlow from error
    except ClientDisconnect as error:
        raise Refusal("That did not arrive whole.") from error
    return bytes(body)


async def _fields(request: Request) -> defaultdict[str, str]:
    too_large = f"A form can hold at most {LARGEST_FORM // 1024} KB."
    body = await body_of(request, LARGEST_FORM, too_large, FORM_SECONDS)
    try:
        return defaultdict(str, parse_qsl(body.decode(), errors="strict"))
    except UnicodeDecodeError as error:
        raise Refusal("That form did not arrive as UTF-8 text.") from error


def _set_session(response: Response, key: str, request: Request) -> None:
    # Behind a proxy our own scheme is http, but the browser says where its page is.
    https = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    seconds = int(sessions.LIFETIME.total_seconds()) if key else 0
    response.set_cookie(SESSION_COOKIE, key, seconds, secure=https, httponly=True, samesite="lax")
