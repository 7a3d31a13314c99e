"""Decides who each socket is, and lets an event through only within its rate and once checked."""

import asyncio
import re
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import reflex as rx

from battleship_app.core.caller import PERSON_ID, SESSION_ID, Caller
from battleship_app.core.rate_limit import Allowance
from battleship_app.core.runtime import runtime
from battleship_app.errors import Refusal
from battleship_app.web.http.proxies import address_of
from battleship_app.web.page_state import PageState, state_key
from battleship_app.web.reflex_compat.socket_states import Admission, Handshake, SocketStates
from battleship_app.web.sockets.actions import (
    ActionHeader,
    Answer,
    Attempt,
    answer_to,
    current_attempt,
)
from battleship_app.web.sockets.event_check import (
    BadEvent,
    action_header,
    checked_event,
    is_background,
)

_CLIENT_TOKEN = re.compile(r"[!-~]{1,128}")
MOST_SENDERS = 4
"""Each costs a row in the database. A page has one, and asks about those from before a refresh."""


class Account(Protocol):
    person_id: str
    username: str


class SessionLookup(Protocol):
    """What the guard needs from the service that keeps sessions."""

    async def account(self, session_id: str) -> Account | None: ...

    async def wait_until_outdated(self, session_id: str, account: Any) -> None: ...


@dataclass
class _Socket:
    tab: Caller
    events: Allowance | None
    """None once its session has ended."""
    session_watcher: asyncio.Task[None] | None = None
    senders: frozenset[str] = frozenset()


class SocketGuard(SocketStates):
    def __init__(self, app: rx.App, sessions: Callable[[], SessionLookup]) -> None:
        """`sessions` is a function, because a worker creates its services after it has forked."""
        super().__init__(app)
        self._sessions = sessions
        self._sockets: dict[str, _Socket] = {}
        self._tokens_in_use: set[tuple[str, str]] = set()

    async def admit(self, sid: str, handshake: Handshake) -> Admission:
        scope, client_token = handshake.scope, handshake.client_token
        if not _CLIENT_TOKEN.fullmatch(client_token):
            raise Refusal("A client token is 1 to 128 visible ASCII characters.")
        person_id, session_id = scope[PERSON_ID], scope[SESSION_ID]
        account = await self._sessions().account(session_id)
        # After a silent drop, the page's last socket would seem open for many seconds more.
        if (last := self._sockets.get(handshake.replaces)) and last.tab.person_id == person_id:
            await self.disconnect(handshake.replaces)
        if not self.is_open(sid):
            raise Refusal("The socket closed while it was being opened.")
        if (person_id, client_token) in self._tokens_in_use:  # a duplicated tab
            client_token = str(uuid.uuid4())
        self._tokens_in_use.add((person_id, client_token))
        tab = Caller(person_id, client_token, sid, address=address_of(scope))
        if account:
            tab = tab._replace(
                account_id=account.person_id, username=account.username, session_id=session_id
            )
        self._sockets[sid] = socket = _Socket(tab, runtime().limits.events())
        if account:
            watcher = self._close_when_outdated(socket, session_id, account)
            socket.session_watcher = asyncio.create_task(watcher)
        return Admission(state_key(tab), client_token)

    async def receive(self, sid: str, data: object) -> None:
        socket = self._sockets.get(sid)
        if socket is None or socket.events is None:
            return None
        header = None
        try:
            header = action_header(data)
            socket.events.spend()
            event = checked_event(data)
            if header is None:
                return await self.forward(sid, event)
            answer = await self._act(socket, header, event)
        except Refusal as refusal:
            answer = Answer(refusal=str(refusal))
            await self.enqueue(sid, PageState.event_handlers["show_refusal"], message=str(refusal))
        if header and answer is not None:
            await self.emit("answer", {"number": header.number, **answer}, to=sid)
        return None

    def open_sockets(self) -> int:
        return len(self._sockets)

    def release(self, sid: str) -> None:
        if socket := self._sockets.pop(sid, None):
            self._tokens_in_use.discard((socket.tab.person_id, socket.tab.client_token))
            if socket.session_watcher:
                socket.session_watcher.cancel()

    async def _act(
        self, socket: _Socket, header: ActionHeader, event: dict[str, Any]
    ) -> Answer | None:
        sid = socket.tab.socket_id
        if len(senders := socket.senders | {header.sender}) > MOST_SENDERS:
            raise BadEvent("That request came from another page. Reload this one.")
        socket.senders = senders

        async def run(attempt: Attempt) -> bool:
            if is_background(event):  # it may never end
                await self.forward(sid, event)
                return True
            return await self.run(sid, event, lambda: current_attempt.set(attempt))

        return await answer_to(header, socket.tab.person_id, run)

    async def _close_when_outdated(
        self, socket: _Socket, session_id: str, account: Account
    ) -> None:
        """A socket keeps the cookies that it opened with. When we close it, its page reloads."""
        await self._sessions().wait_until_outdated(session_id, account)
        socket.events = None
        await asyncio.shield(self.disconnect(socket.tab.socket_id))  # which cancels this task
