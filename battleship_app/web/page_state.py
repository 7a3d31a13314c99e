"""The base of every State: who is calling, how it watches, and the alert that shows a refusal."""

import logging
import re
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from contextlib import aclosing, contextmanager, suppress
from datetime import timedelta
from typing import Any, ParamSpec, TypeVar

import reflex as rx
from reflex.event import EventSpec

from battleship_app.core.addresses import Address, read_address
from battleship_app.core.caller import ActingCaller, Caller
from battleship_app.core.database.database import StorageFault
from battleship_app.core.rate_limit import TooFast
from battleship_app.core.runtime import runtime
from battleship_app.core.settings import settings
from battleship_app.errors import Refusal
from battleship_app.web.reflex_compat.app_internals import is_production, is_shutdown
from battleship_app.web.reflex_compat.browser_events import reset_except_stored
from battleship_app.web.reflex_compat.page_reload import mark_loaded
from battleship_app.web.reflex_compat.socket_states import identity_of
from battleship_app.web.sockets.actions import current_attempt
from battleship_app.web.urls import with_next

P = ParamSpec("P")
T = TypeVar("T")
Function = TypeVar("Function", bound=Callable[..., Any])

RETRY_SECONDS = 2
_SERVER_ONLY = "battleship_server_only"
_THIS_MACHINE = re.compile(r"https?://(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(:\d+)?")

NAME_RULES: list[Callable[[str], Awaitable[bool]]] = []
"""Each says whether this account ("" for a guest) may type names. battleship_app.py fills it."""

log = logging.getLogger(__name__)


def server_only(handler: Function) -> Function:
    """Marks a handler that no browser may call. Reflex itself lets a browser call them all.

    It goes under `@rx.event`. The handler still runs from `on_load`, or when another yields it.
    Every watcher needs it: one that a browser started would outlive its page.
    """
    setattr(handler, _SERVER_ONLY, True)
    return handler


def is_server_only(handler: rx.EventHandler) -> bool:
    return hasattr(handler.fn, _SERVER_ONLY)


class PageState(rx.State):
    alert: rx.Field[str] = rx.field("")
    alert_number: rx.Field[int] = rx.field(0)
    """Rises with each refusal, so that the same words are shown and read out again."""
    username: rx.Field[str] = rx.field("")
    login_url: rx.Field[str] = rx.field("/login")

    chat_is_on: rx.Field[bool] = rx.field(True)
    may_type_names: rx.Field[bool] = rx.field(True)
    utc_offset: str = rx.LocalStorage("", name="utc_offset")
    """In minutes. time_zone.js stores it."""

    _caller: Caller | None = None
    """Parsed once for each page."""

    @rx.event
    @server_only
    async def clear(self) -> None:
        """Reset every State for a new page, so that Back cannot reveal an earlier fleet."""
        await reset_except_stored(await self.get_state(PageState))
        self._caller = tab = self._tab()
        self.username = tab.username
        self.chat_is_on = settings().chat_is_on
        url = self.router.url
        self.login_url = with_next("/login", f"{url.path}?{url.query}".rstrip("?"))
        with suppress(StorageFault):  # the page's own loader reports the outage
            self.may_type_names = all([await allows(tab.account_id) for allows in NAME_RULES])

    @rx.event
    @server_only
    def apologise(self) -> None:
        self._refuse(Refusal("Something went wrong on the server. Reload the page to carry on."))

    @rx.event
    @server_only
    def show_refusal(self, message: str) -> None:
        self._refuse(Refusal(message))

    def _tab(self, leads_to: Callable[[str], str] | None = None) -> Caller:
        """The caller.

        A handler that redirects passes `leads_to`, which turns the id of the new match or invite
        into its address. That is saved, so that a resent action is sent there without running.
        """
        tab = self._caller or _caller_from(identity_of(self))
        if attempt := current_attempt.get():
            return ActingCaller.of(tab, attempt.action._replace(leads_to=leads_to))
        return tab

    def _site(self) -> str:
        """The site's origin, for a link that will be shared."""
        return settings().public_url or self.router.headers.origin

    def _network_site(self) -> str:
        """The origin for other devices, if `_site` works only on this machine. Otherwise empty."""
        return (settings().network_url or "") if _THIS_MACHINE.fullmatch(self._site()) else ""

    def _time_zone(self) -> timedelta:
        is_number = re.fullmatch(r"-?[0-9]{1,4}", self.utc_offset or "")
        return timedelta(minutes=int(self.utc_offset) if is_number else 0)

    def _server(self) -> str:
        """The prefix for our own HTTP routes, which under `reflex run` are on another port."""
        return "" if is_production() else f"//{self.router.headers.host}"

    def _address(self) -> Address:
        return read_address(self.router.url.path, self.router.url.query)

    async def _watch(
        self,
        changes: Callable[[], AsyncGenerator[T, None]],
        show: Callable[[T], Any],
        show_refusal: Callable[[Refusal], Any] | None = None,
    ) -> Any:
        """For a background handler: shows each value of a service's watcher, under the lock.

        If `show` returns an event, such as a redirect, the watch ends and returns it. Only a
        page's main watcher passes `show_refusal`, so that an outage is reported once.
        """
        async with watching(changes) as values:
            async for value in values:
                if not isinstance(value, Refusal):
                    async with self:
                        if event := show(value):
                            return event
                elif show_refusal:
                    async with self:
                        show_refusal(value)
        return None

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        """Shows a Refusal raised in the block as the alert. Success clears the alert."""
        try:
            yield
            self._accept()
        except Refusal as refusal:
            self._refuse(refusal)

    def _refuse(self, refusal: Refusal) -> None:
        if attempt := current_attempt.get():
            attempt.refusal = refusal
        if attempt is None or attempt.shows_alert:
            self.alert = str(refusal)
            self.alert_number += 1

    def _update(self, **values: object) -> None:
        """Assign those that differ. Reflex sends every var that is assigned, changed or not."""
        for name, value in values.items():
            if value != self.get_value(name):
                setattr(self, name, value)

    def _accept(self) -> None:
        """A request has gone through, so the last refusal is out of date."""
        if self.alert:
            self.alert = ""


def watching(
    watcher: Callable[P, AsyncGenerator[T, None]], *args: P.args, **kwargs: P.kwargs
) -> aclosing[AsyncGenerator[T | Refusal, None]]:
    """Yields the watcher's values, and any Refusal that it raises. A temporary one is retried."""

    async def changes() -> AsyncGenerator[T | Refusal, None]:
        while True:
            try:
                async with aclosing(watcher(*args, **kwargs)) as watched:
                    async for change in watched:
                        yield change
                        mark_loaded()
                return
            except Refusal as refusal:
                yield refusal
                mark_loaded()
                if not isinstance(refusal, StorageFault | TooFast):
                    return
            await runtime().clock.sleep(RETRY_SECONDS)

    return aclosing(changes())


def state_key(tab: Caller) -> str:
    """The identity of this tab's socket. Reflex keeps it as the key of the socket's State."""
    return "\t".join(tab)


def _caller_from(key: str) -> Caller:
    """The inverse of `state_key`."""
    return Caller(*key.split("\t"))


def report_fault(exception: Exception) -> EventSpec | None:
    if is_shutdown(exception):  # its page loads again on another worker
        return None
    log.error("An event handler failed", exc_info=exception)
    return PageState.apologise()  # pyright: ignore[reportReturnType]


def report_page_fault(exception: Exception) -> None:
    """The text comes from a browser, so it is untrusted, cut short, and seldom logged."""
    with suppress(TooFast):
        runtime().limits.page_faults.spend()
        log.warning("A page reported a fault: %.300s", exception)
