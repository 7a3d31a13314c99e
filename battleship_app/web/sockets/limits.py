"""Limits on sockets, applied before Reflex spends any time on a message."""

import logging
from contextlib import suppress

from starlette.responses import PlainTextResponse
from starlette.status import WS_1008_POLICY_VIOLATION, WS_1009_MESSAGE_TOO_BIG
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from battleship_app.core.caller import PERSON_ID
from battleship_app.core.rate_limit import TooFast
from battleship_app.core.runtime import runtime
from battleship_app.web.http.proxies import address_of

LARGEST_MESSAGE = 64 * 1024
_SOCKET_PATH = "/_event"

log = logging.getLogger(__name__)


def limit_sockets(app: ASGIApp) -> ASGIApp:
    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        answer = app
        if scope["type"] == "websocket":
            if scope["path"].startswith(_SOCKET_PATH) and _may_connect(scope):
                receive = _within_limits(scope, receive, send)
            else:
                answer = WebSocketClose()
        elif scope["type"] == "http" and scope["path"].startswith(_SOCKET_PATH):
            # Engine.IO would read the whole body, however large, before it said the same.
            answer = PlainTextResponse("This address takes WebSockets only.", 400)
        await answer(scope, receive, send)

    return limited


def _may_connect(scope: Scope) -> bool:
    try:
        # By browser, since a whole class may share the address of one that floods.
        runtime().limits.floods.require_room(scope[PERSON_ID])
        runtime().limits.sockets.spend(address_of(scope))
    except TooFast:
        return False
    return True


def _within_limits(scope: Scope, receive: Receive, send: Send) -> Receive:
    frames = runtime().limits.frames()

    async def close(code: int, reason: str) -> Message:
        log.warning("Closed a socket from %s: %s", address_of(scope), reason)
        with suppress(TooFast):
            runtime().limits.floods.spend(scope[PERSON_ID])
        await send({"type": "websocket.close", "code": code, "reason": reason})
        return {"type": "websocket.disconnect", "code": code}

    async def receive_next() -> Message:
        message = await receive()
        if len(message.get("text") or message.get("bytes") or "") > LARGEST_MESSAGE:
            too_large = f"A message can hold at most {LARGEST_MESSAGE // 1024} KB."
            return await close(WS_1009_MESSAGE_TOO_BIG, too_large)
        try:
            if message["type"] == "websocket.receive":
                frames.spend()
        except TooFast as flood:
            return await close(WS_1008_POLICY_VIOLATION, str(flood))
        return message

    return receive_next
