"""Gives each socket a State of its own, and a hook in front of Reflex's event queue.

Reflex keys a State by client token, and sends all of it to whoever connects with that token.
Keyed by socket, a State starts empty on every connect, so neither a refresh nor a stolen token
is sent what an earlier page held.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import reflex as rx
from reflex.app import EventNamespace
from reflex.event import Event
from reflex.istate.manager.memory import StateManagerMemory
from reflex.state import BaseState, StateUpdate
from reflex_base.event.processor.event_processor import QueueShutDown
from socketio.exceptions import ConnectionRefusedError as SocketRefused

from battleship_app.errors import Refusal
from battleship_app.web.reflex_compat.browser_events import event_name
from battleship_app.web.reflex_compat.page_reload import RELOADS, PageReload

SWEEP_SECONDS = 2
"""A closed socket's State is dropped by the second sweep that finds it idle."""

_KEY_PREFIX = "socket:"
_AUTH = "battleship.auth"


class Handshake(NamedTuple):
    client_token: str
    scope: dict[str, Any]
    """The socket's ASGI scope."""
    replaces: str
    """If the page has reconnected, the id of its last socket."""


class Admission(NamedTuple):
    identity: str
    """Unique to the socket. Its State can read it back with `identity_of`."""
    client_token: str
    """The tab is told to use this one from now on, if it is not the one that it sent."""


def identity_of(state: rx.State) -> str:
    return state.router.session.client_token.removeprefix(_KEY_PREFIX)


class WatchedPayload(dict[str, Any]):
    """An event's arguments, which also report when its handler starts and ends.

    Reflex has no hook for that, but it passes this very object on to its middleware.
    """

    def __init__(self, arguments: dict[str, Any], on_start: Callable[[], object]) -> None:
        """`on_start` runs in the event's task before the handler, so it can set a ContextVar."""
        super().__init__(arguments)
        self.on_start = on_start
        self.succeeded: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        """Done when the handler has ended and its updates have been sent."""

    def finish(self, task: asyncio.Task[Any]) -> None:
        if not self.succeeded.done():
            self.succeeded.set_result(not task.cancelled() and task.exception() is None)


class PayloadWatcher(rx.Middleware):
    async def preprocess(self, app: rx.App, state: BaseState, event: Event) -> None:
        task = asyncio.current_task()
        if task and isinstance(event.payload, WatchedPayload):
            task.add_done_callback(event.payload.finish)
            event.payload.on_start()


class SocketStates(EventNamespace, ABC):
    """A subclass decides which sockets and which events get through."""

    def __init__(self, app: rx.App) -> None:
        """Takes the place of the app's own Socket.IO namespace."""
        assert app.sio is not None
        assert app.event_namespace is not None
        super().__init__(app.event_namespace.namespace, app)
        self._sio = app.sio
        self._open_keys: set[str] = set()
        self._idle_keys: set[str] = set()
        self._next_sweep: asyncio.TimerHandle | None = None
        self._reloading: set[asyncio.Task[None]] = set()
        app.add_middleware(PayloadWatcher(), index=0)
        app._event_namespace = self
        app.sio.register_namespace(self)

    @abstractmethod
    async def admit(self, sid: str, handshake: Handshake) -> Admission:
        """Called as a socket connects. A Refusal turns it away."""

    @abstractmethod
    async def receive(self, sid: str, data: object) -> None:
        """Called with whatever a browser sends as an event. Only `forward` takes it to Reflex."""

    @abstractmethod
    def release(self, sid: str) -> None:
        """Called when a socket has closed."""

    async def forward(self, sid: str, event: dict[str, Any]) -> None:
        if (reload := RELOADS.get(self.sid_to_token.get(sid, ""))) and not reload.has_started:
            reload.has_started = True
            event["payload"] = WatchedPayload(event["payload"], lambda: reload.start(self.app))
        await super().on_event(sid, event)

    async def run(self, sid: str, event: dict[str, Any], on_start: Callable[[], object]) -> bool:
        """Forwards the event, and waits for its handler. False if that did not run, or raised."""
        if self.sid_to_token.get(sid) not in self._open_keys:
            return False
        payload = WatchedPayload(event["payload"], on_start)
        await super().on_event(sid, event | {"payload": payload})
        return await payload.succeeded

    async def enqueue(self, sid: str, handler: rx.EventHandler, **arguments: object) -> None:
        """Run a handler on the socket's State, after the events that it has sent so far."""
        if key := self.sid_to_token.get(sid):
            event = Event(name=event_name(handler), payload=arguments)
            await self.app.event_processor.enqueue(key, event)

    def is_open(self, sid: str) -> bool:
        return self._sio.get_environ(sid, self.namespace) is not None

    async def on_connect(self, sid: str, environ: dict[str, Any], auth: Any = None) -> None:
        environ[_AUTH] = auth if isinstance(auth, dict) else {}
        await super().on_connect(sid, environ, auth)

    async def link_token_to_sid(self, sid: str, token: str, *, update_state: bool = True) -> None:
        environ = self._sio.get_environ(sid, self.namespace) or {}
        auth = environ.pop(_AUTH)
        handshake = Handshake(token, environ["asgi.scope"], str(auth.get("replaces") or ""))
        try:
            admission = await self.admit(sid, handshake)
        except Refusal as refusal:
            raise SocketRefused(str(refusal)) from refusal
        key = _KEY_PREFIX + admission.identity
        self._open_keys.add(key)
        if handshake.replaces:
            RELOADS[key] = PageReload(
                has_actions=bool(auth.get("has_actions")), was_away=bool(auth.get("was_away"))
            )
            task = asyncio.create_task(self._send_when_loaded(sid, key))
            self._reloading.add(task)
            task.add_done_callback(self._reloading.discard)
        await super().link_token_to_sid(sid, key, update_state=update_state)
        if admission.client_token != token:
            await self.emit("new_token", admission.client_token, to=sid)

    async def on_event(self, sid: str, data: Any = None, *_extra: Any) -> None:
        # A stopping worker gives no answer, so the page sends it again on its next socket.
        with suppress(QueueShutDown):
            await self.receive(sid, data)

    def on_disconnect(self, sid: str) -> asyncio.Task[Any] | None:
        self.release(sid)
        self._open_keys.discard(self.sid_to_token.get(sid, ""))
        self._schedule_sweep()
        return super().on_disconnect(sid)

    async def emit_update(self, update: StateUpdate, token: str) -> None:
        if reload := RELOADS.get(token):
            reload.hold(update)
        # A tab may close before its last click is answered. Reflex would log that, with the key.
        elif token in self._open_keys:
            await super().emit_update(update, token)

    async def _send_when_loaded(self, sid: str, key: str) -> None:
        await RELOADS[key].wait()
        await self.emit_update(RELOADS.pop(key).update, key)
        await self.emit("reloaded", to=sid)

    def _schedule_sweep(self) -> None:
        if self._next_sweep is None:
            self._next_sweep = asyncio.get_running_loop().call_later(SWEEP_SECONDS, self._sweep)

    def _sweep(self) -> None:
        """Reflex drops a State only by age, which would also drop that of a player who waits."""
        self._next_sweep = None
        manager = self.app.state_manager
        assert isinstance(manager, StateManagerMemory)
        closed = {key for key in manager.states if key.startswith(_KEY_PREFIX)} - self._open_keys
        idle = closed - self.app.event_processor._token_queues.keys()
        dropped = idle & self._idle_keys
        self._idle_keys = idle - dropped
        for key in dropped:
            manager._purge_token(rx.BaseStateToken(ident=key, cls=rx.State))
        if closed - dropped:
            self._schedule_sweep()
