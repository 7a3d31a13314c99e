"""The socket's front door: nothing reaches a State without passing here."""

import asyncio
import re
import uuid
from contextlib import suppress
from functools import partial
from typing import Any

import reflex as rx
from pydantic_core import from_json, to_json
from reflex.app import EventNamespace
from reflex.event import EventHandler
from reflex.istate.manager.memory import StateManagerMemory
from reflex.state import StateUpdate
from reflex.utils.format import json_dumps
from socketio.exceptions import ConnectionRefusedError as SocketRefused

from battleship_app.errors import Refusal
from battleship_app.services.caller import PERSON_ID, SESSION_ID, TAKE_EVENT, Caller
from battleship_app.services.container import services
from battleship_app.services.runtime.rate_limit import Allowance
from battleship_app.states.clicks import answer
from battleship_app.states.events import checked_event, own_handlers
from battleship_app.states.page import PageState, state_key
from battleship_app.storage.tables.people import AccountRow

_CLIENT_TOKEN = re.compile(r"[!-~]{1,128}")

# Time for a closed socket's watchers to end before its State is dropped.
STATE_GRACE_SECONDS = 3


class Gate(EventNamespace):
    """Gives each socket a State of its own, and checks each event before it is queued.

    Reflex files a State under the client token and sends it whole to whoever
    connects with that token. Filed by socket, a State starts empty on every
    connect: neither a refresh nor a stolen token is sent what an earlier page held.
    """

    def __init__(self, namespace: str, app: rx.App) -> None:
        super().__init__(namespace, app)
        self._tabs: dict[str, Caller] = {}
        self._tokens_in_use: set[tuple[str, str]] = set()
        self._allowances: dict[str, Allowance] = {}
        """By socket, for those that may still send events."""
        self._clicks: dict[str, set[asyncio.Task[None]]] = {}
        self._session_watchers: dict[str, asyncio.Task[None]] = {}

    async def link_token_to_sid(self, sid: str, token: str, *, update_state: bool = True) -> None:
        if not _CLIENT_TOKEN.fullmatch(token):
            raise SocketRefused("A client token is 1 to 128 visible ASCII characters.")
        scope = self.get_environ(sid)["asgi.scope"]
        person_id, session_id = scope[PERSON_ID], scope[SESSION_ID]
        try:
            account = await services().sessions.account(session_id)
        except Refusal as fault:
            raise SocketRefused(str(fault)) from fault
        if not self.get_environ(sid):
            raise SocketRefused("The socket closed while it was being opened.")
        if duplicated := (person_id, token) in self._tokens_in_use:
            token = str(uuid.uuid4())
        signed_in = (account.person_id, account.username) if account else ()
        self._tabs[sid] = tab = Caller(person_id, token, sid, *signed_in)
        self._allowances[sid] = services().limits.events()
        self._tokens_in_use.add((person_id, token))
        if account:
            watcher = self._close_when_outdated(sid, session_id, account)
            self._session_watchers[sid] = asyncio.create_task(watcher)
        await super().link_token_to_sid(sid, state_key(tab), update_state=update_state)
        scope[TAKE_EVENT] = partial(self._take_event, sid)
        if duplicated:
            await self.emit("new_token", token, to=sid)

    def on_disconnect(self, sid: str) -> asyncio.Task[Any] | None:
        self._allowances.pop(sid, None)
        if watcher := self._session_watchers.pop(sid, None):
            watcher.cancel()
        if tab := self._tabs.pop(sid, None):
            self._tokens_in_use.discard((tab.person_id, tab.client_token))
            asyncio.get_running_loop().call_later(STATE_GRACE_SECONDS, self._drop_state, tab)
        return super().on_disconnect(sid)

    async def on_event(self, sid: str, data: Any = None, *_extra: Any) -> None:
        if (allowance := self._allowances.get(sid)) is None:
            return
        try:
            allowance.spend()
            event = checked_event(data)
        except Refusal as refusal:
            async with self.app.modify_state(_state_token(self._tabs[sid])) as state:
                (await state.get_state(PageState))._refuse(refusal)
            return
        if handler := own_handlers().get(event["name"]):
            # In a task, so that the socket goes on answering pings while the database is slow.
            clicks = self._clicks.setdefault(sid, set())
            clicks.add(click := asyncio.create_task(self._click(self._tabs[sid], handler, event)))
            click.add_done_callback(clicks.discard)
        else:
            await super().on_event(sid, event)

    async def emit_update(self, update: StateUpdate, token: str) -> None:
        """Straight to the socket. Socket.IO's rooms and Engine.IO's queue each cost a tenth."""
        linked = self._token_manager.token_to_socket.get(token)
        if send := linked and self.get_environ(linked.sid).get("asgi.send"):
            if update.events or rx.State.get_full_name() in update.delta:
                event = json_dumps(["event", update], separators=(",", ":"))
            else:  # our own vars are plain data, which this encodes five times as fast
                event = to_json(["event", {"delta": update.delta}]).decode()
            with suppress(RuntimeError, OSError):  # it has just closed
                await send({"type": "websocket.send", "text": f"42{self.namespace},{event}"})

    async def _take_event(self, sid: str, message: str) -> bool:
        """False for anything but a well-formed event: that is left to Socket.IO."""
        if not message.startswith(prefix := f'42{self.namespace},["event",'):
            return False
        try:
            data = from_json(message[len(prefix) : -1])
        except ValueError:
            return False
        await self.on_event(sid, data)
        return True

    async def _click(self, tab: Caller, handler: EventHandler, event: dict[str, Any]) -> None:
        """The lock is taken in turn, so a socket's clicks keep their order."""
        async with self.app.state_manager.modify_state(_state_token(tab)) as root:
            if (
                page := root._get_state_from_cache(PageState)
            )._caller is None:  # no page has loaded
                page._caller = tab
            update = await answer(root, handler, event["payload"])
            if update.delta or update.events:
                await self.emit_update(update, state_key(tab))

    async def _close_when_outdated(self, sid: str, session_id: str, account: AccountRow) -> None:
        """A socket keeps the cookies that it opened with. Closed by us, its page loads afresh."""
        await services().sessions.wait_until_outdated(session_id, account)
        del self._allowances[sid]
        await asyncio.shield(self.disconnect(sid))  # which cancels this task

    def _drop_state(self, tab: Caller) -> None:
        if (
            self._clicks.get(tab.socket_id)
            or state_key(tab) in self.app.event_processor._token_queues
        ):
            asyncio.get_running_loop().call_later(STATE_GRACE_SECONDS, self._drop_state, tab)
        elif isinstance(self.app.state_manager, StateManagerMemory):
            self._clicks.pop(tab.socket_id, None)
            self.app.state_manager._purge_token(_state_token(tab))

    def get_environ(self, sid: str) -> dict[str, Any]:
        assert self.app.sio is not None
        return self.app.sio.get_environ(sid, self.namespace) or {}


def install_gate(app: rx.App) -> None:
    assert app.sio is not None
    assert app.event_namespace is not None
    app._event_namespace = Gate(app.event_namespace.namespace, app)
    app.sio.register_namespace(app._event_namespace)


def _state_token(tab: Caller) -> rx.BaseStateToken:
    return rx.BaseStateToken(ident=state_key(tab), cls=PageState)
