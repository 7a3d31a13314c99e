"""A tab without a browser: Reflex's socket protocol, spoken directly."""

import asyncio
import json
import uuid
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Self

from reflex.utils.format import format_event_handler
from websockets.asyncio.client import connect

from battleship_app.core.tokens import new_token
from battleship_app.web.http.guests import GUEST_COOKIE, SESSION_COOKIE
from tests.drivers.contest_table import edited

_ROOT = "reflex___state____state"
_ON_LOAD = f"{_ROOT}.reflex___state____on_load_internal_state.on_load_internal"
_LOADED = (
    *("phase", "ready", "queued", "stage", "loaded"),
    *("rankings", "reviewed", "no_review", "opened"),
    *("contest_form", "contest", "no_contest", "no_daily", "race"),
    *("retry", "no_retry", "own_record", "access"),
)
_VAR_SUFFIX = "_rx_state_"


class Wire:
    def __init__(
        self,
        port: int,
        guest_key: str | None = None,
        token: str | None = None,
        session_key: str = "",
        source: str = "127.0.0.1",
    ) -> None:
        self.source = source
        self.session_key = session_key
        self.port = port
        self.guest_key = guest_key or new_token()
        self.token = token or str(uuid.uuid4())
        self.path = "/"
        self.redirect: str | None = None
        self.frames: list[str] = []
        self.vars: dict[str, Any] = {}
        """Every var sent so far, by its bare name."""
        self.sender, self.actions_sent = uuid.uuid4().hex, 0
        self.answers: dict[int, dict[str, Any]] = {}
        self.socket_id = ""

    async def open(self, path: str = "/", **headers: str) -> Self:
        """Load a page, as a first visit or a refresh does."""
        await self._connect(path, headers, {})
        await self._until_loaded()
        return self

    async def reconnect(self, *, has_actions: bool = False) -> None:
        """Open a new socket for the same page. The last one is left as it is."""
        await self._connect(self.path, {}, {"replaces": self.socket_id, "has_actions": has_actions})
        await self.until(lambda: self._reloaded)

    async def _connect(self, path: str, headers: dict[str, str], auth: dict[str, Any]) -> None:
        self.socket = await connect(
            f"ws://127.0.0.1:{self.port}/_event/?token={self.token}&EIO=4&transport=websocket",
            additional_headers={
                "Cookie": f"{GUEST_COOKIE}={self.guest_key}; {SESSION_COOKIE}={self.session_key}",
                **headers,
            },
            compression=None,
            max_queue=None,
            ping_interval=None,
            proxy=None,
            local_addr=(self.source, 0),
        )
        await self.socket.recv()
        self.path, self.redirect, self._reloaded = path, None, False
        self.vars = {"standings": []}
        boot = self._event(f"{_ROOT}.hydrate_and_load", {})
        await self.socket.send("40/_event," + json.dumps({"event": boot} | auth))

    async def go(self, path: str) -> None:
        """Follow a link within the app."""
        self.path, self.redirect = path, None
        self.vars |= dict.fromkeys(("is_hydrated", *_LOADED), False)
        await self.send(_ON_LOAD)
        await self._until_loaded()

    async def follow_redirect(self) -> None:
        await self.until(lambda: self.redirect)
        await self.go(self.redirect or "/")

    async def send(self, handler: Any, **payload: Any) -> None:
        name = handler if isinstance(handler, str) else format_event_handler(handler)
        await self.send_raw(self._event(name, payload))

    async def act(self, handler: Any, **payload: Any) -> None:
        """Send an event as a page does: as its next action."""
        self.actions_sent += 1
        self.last_action = self._event(format_event_handler(handler), payload)
        await self.resend("first")

    async def resend(self, mode: str = "again") -> None:
        self.answers.clear()
        header = {"sender": self.sender, "number": self.actions_sent, "mode": mode}
        await self.send_raw(self.last_action | {"action": header})

    async def answer(self) -> dict[str, Any]:
        """To the last action."""
        await self.until(lambda: self.actions_sent in self.answers)
        return self.answers[self.actions_sent]

    async def send_raw(self, event: Any) -> None:
        await self.socket.send("42/_event," + json.dumps(["event", event]))

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(20):
            while not condition():
                await self._receive()

    async def listen(self, heard: Callable[[], object] = lambda: None) -> None:
        while True:
            await self._receive()
            heard()

    async def idle(self, until: Awaitable[object]) -> None:
        """Wait, and meanwhile answer the server's pings."""
        listening = asyncio.create_task(self.listen())
        await until
        listening.cancel()
        with suppress(asyncio.CancelledError):
            await listening

    async def close(self) -> None:
        await self.socket.send("41/_event,")
        await self.socket.close()

    def _event(self, name: str, payload: dict[str, Any]) -> dict[str, Any]:
        route = {"pathname": self.path.partition("?")[0], "asPath": self.path}
        return {"name": name, "payload": payload, "router_data": route}

    async def _until_loaded(self) -> None:
        sent = self.vars.get
        await self.until(lambda: self.redirect or (sent("is_hydrated") and any(map(sent, _LOADED))))

    async def _receive(self) -> None:
        frame = str(await self.socket.recv())
        if frame == "2":
            return await self.socket.send("3")
        self.frames.append(frame)
        if frame.startswith("44"):
            raise ConnectionRefusedError(frame)
        if frame.startswith("40"):
            self.socket_id = json.loads(frame.partition(",")[2])["sid"]
        if not frame.startswith("42"):
            return None
        kind, *bodies = json.loads(frame.partition(",")[2])
        if kind == "reloaded":
            self._reloaded = True
        elif kind == "new_token":
            self.token = bodies[0]
        elif kind == "answer":
            self.answers[bodies[0].pop("number")] = bodies[0]
        elif kind == "event":
            self._apply(bodies[0])
        return None

    def _apply(self, body: dict[str, Any]) -> None:
        for delta in body.get("delta", {}).values():
            self.vars.update((name.removesuffix(_VAR_SUFFIX), each) for name, each in delta.items())
        if edits := self.vars.pop("table_edits", None):
            self.vars["standings"] = edited(self.vars.get("standings", []), edits)
        if number := self.vars.pop("action_done", 0):
            self.answers[number] = {}
        for event in body.get("events", []):
            if event["name"] == "_redirect":
                self.redirect = event["payload"]["path"]
