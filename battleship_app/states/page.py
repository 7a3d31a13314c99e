"""What every page has: somebody asking, and a line for refusals."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import reflex as rx
from reflex.event import EventSpec
from reflex.utils.exec import is_prod_mode

from battleship_app.errors import Refusal
from battleship_app.presenters.urls import with_next
from battleship_app.services.caller import Caller
from battleship_app.settings import settings

log = logging.getLogger(__name__)


class PageState(rx.State):
    alert: rx.Field[str] = rx.field("")
    alert_number: rx.Field[int] = rx.field(0)
    """Rises with each refusal, so that the same words are shown and read out again."""
    username: rx.Field[str] = rx.field("")
    login_url: rx.Field[str] = rx.field("/login")

    _caller: Caller | None = None
    """Every move needs it, and the router is slow to ask."""

    @rx.event
    async def clear(self) -> None:
        """Forget the page before, so that no fleet waits behind the Back button."""
        (await self.get_state(PageState)).reset()
        url, self._caller = self.router.url, self._tab()
        self.username = self._tab().username
        self.login_url = with_next("/login", f"{url.path}?{url.query}".rstrip("?"))

    @rx.event
    def apologise(self) -> None:
        self._refuse(Refusal("Something went wrong on the server. Reload the page to carry on."))

    def _tab(self) -> Caller:
        return self._caller or Caller(*self.router.session.client_token.split(" ", 4))

    def _site(self) -> str:
        """For a link that is to be sent to somebody."""
        return settings().public_url or self.router.headers.origin

    def _server(self) -> str:
        """What goes before the path of a route. Under `reflex run` that is on another port."""
        return "" if is_prod_mode() else f"//{self.router.headers.host}"

    def _last_path_part(self) -> str:
        return self.router.url.path.rstrip("/").rpartition("/")[2]

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        """Shows a refusal from within it; with none, takes the last one down."""
        try:
            yield
            self._accept()
        except Refusal as refusal:
            self._refuse(refusal)

    def _refuse(self, refusal: Refusal) -> None:
        self.alert = str(refusal)
        self.alert_number += 1

    def _update(self, **values: object) -> None:
        """Set those of this State's own vars that differ, and mark them all as changed at once.

        Reflex sends each var that is assigned, changed or not, and assigning is slow.
        """
        held = vars(self)
        if changed := {
            name: now
            for name, now in values.items()
            if now != (held[name] if name in held else self._own_default(name))
        }:
            held.update(changed)
            self.dirty_vars.update(changed)
            self._mark_dirty(changed)

    def _own_default(self, name: str) -> object:
        if name not in type(self).base_vars:
            raise AttributeError(f"{name} is no var of {type(self).__name__} itself")
        return self.get_value(name)

    def _accept(self) -> None:
        """A request has gone through, so the last refusal is out of date."""
        if self.alert:
            self.alert = ""


def state_key(tab: Caller) -> str:
    """What the gate hands Reflex in place of the client token. `_tab` reads it back."""
    return " ".join(tab)


def log_fault(exception: Exception) -> None:
    log.error("An event handler failed", exc_info=exception)


def report_fault(exception: Exception) -> EventSpec:
    log_fault(exception)
    return PageState.apologise()  # pyright: ignore[reportReturnType]


def report_page_fault(exception: Exception) -> None:
    """The words are the browser's, so anyone can choose them."""
    log.warning("A page reported a fault: %.300s", exception)
