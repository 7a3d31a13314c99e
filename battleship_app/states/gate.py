"""The socket's front door: nothing reaches a State without passing here."""

import asyncio
import re
import uuid
from typing import Any

import reflex as rx
from reflex.app import EventNamespace
from reflex.istate.manager.memory import StateManagerMemory
from socketio.exceptions import ConnectionRefusedError as SocketRefused

from battleship_app.games.protocol import Refusal
from battleship_app.services.running import services
from battleship_app.services.tabs import PERSON_ID, SESSION_ID, Tab
from battleship_app.states.events import checked_event
from battleship_app.states.page import PageState, state_key

_CLIENT_TOKEN = re.compile(r"[!-~]{1,128}")

# Time for a closed socket's last events to finish before its State is dropped.
STATE_GRACE_SECONDS = 60


class Gate(EventNamespace):
    """Gives each socket a State of its own, and checks each event before it is queued.

    Reflex files a State under the client token and sends it whole to whoever
    connects with that token. Filed by socket, a State starts empty on every
    connect: neither a refresh nor a stolen token is sent what an earlier page held.
    """

    def __init__(self, namespace: str, app: rx.App) -> None:
        super().__init__(namespace, app)
        self._tabs: dict[str, Tab] = {}
        self._tokens_in_use: set[tuple[str, str]] = set()
        self._session_ids: dict[str, str] = {}
        """By socket, for those that may still send events."""
        self._dismissals = 0

    async def link_token_to_sid(self, sid: str, token: str, *, update_state: bool = True) -> None:
        if not _CLIENT_TOKEN.fullmatch(token):
            raise SocketRefused("A client token is 1 to 128 visible ASCII characters.")
        scope = self.get_environ(sid)["asgi.scope"]
        person_id, account = scope[PERSON_ID], await self._account(scope[SESSION_ID])
        if not self.get_environ(sid):
            raise SocketRefused("The socket closed while it was being opened.")
        if (person_id, token) in self._tokens_in_use:  # a duplicated tab
            token = str(uuid.uuid4())
            await self.emit("new_token", token, to=sid)
        self._tabs[sid] = tab = Tab(person_id, token, sid, *account)
        self._session_ids[sid] = scope[SESSION_ID]
        self._tokens_in_use.add((person_id, token))
        await super().link_token_to_sid(sid, state_key(tab), update_state=update_state)

    def on_disconnect(self, sid: str) -> asyncio.Task[Any] | None:
        self._session_ids.pop(sid, None)
        if tab := self._tabs.pop(sid, None):
            self._tokens_in_use.discard((tab.person_id, tab.client_token))
            states = self.app.state_manager
            if isinstance(states, StateManagerMemory):
                asyncio.get_running_loop().call_later(
                    STATE_GRACE_SECONDS, states._purge_token, _state_token(tab)
                )
        return super().on_disconnect(sid)

    async def on_event(self, sid: str, data: Any = None, *_extra: Any) -> None:
        if (tab := self._tabs.get(sid)) is None or sid not in self._session_ids:
            return
        try:
            services().limits.events.spend(sid)
            event = checked_event(data)
        except Refusal as refusal:
            async with self.app.modify_state(_state_token(tab)) as state:
                (await state.get_state(PageState))._refuse(refusal)
        else:
            await super().on_event(sid, event)

    async def _account(self, session_id: str) -> tuple[str, str]:
        """Its id and its username, as they stand now that the socket is about to be listed."""
        services().sessions.observers.add(self._dismiss)
        while True:
            dismissals = self._dismissals
            try:
                account = await services().sessions.account(session_id)
            except Refusal as fault:
                raise SocketRefused(str(fault)) from fault
            if dismissals == self._dismissals:
                return (account.person_id, account.username) if account else ("", "")

    def _dismiss(self, whose: str) -> None:
        """A socket keeps the cookies that it opened with. Closed by us, its page loads afresh."""
        self._dismissals += 1
        assert self.app.sio is not None
        for sid, session_id in list(self._session_ids.items()):
            if whose in (session_id, self._tabs[sid].account_id):
                del self._session_ids[sid]
                self.app.sio.start_background_task(self.disconnect, sid)

    def get_environ(self, sid: str) -> dict[str, Any]:
        assert self.app.sio is not None
        return self.app.sio.get_environ(sid, self.namespace) or {}


def install_gate(app: rx.App) -> None:
    assert app.sio is not None
    assert app.event_namespace is not None
    app._event_namespace = Gate(app.event_namespace.namespace, app)
    app.sio.register_namespace(app._event_namespace)


def _state_token(tab: Tab) -> rx.BaseStateToken:
    return rx.BaseStateToken(ident=state_key(tab), cls=PageState)
