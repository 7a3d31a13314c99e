"""What every page has: somebody asking, and a line for refusals."""

import logging

import reflex as rx
from reflex.event import EventSpec

from battleship_app.games.protocol import Refusal
from battleship_app.services.tabs import Tab

RETRY_SECONDS = 2
"""How long a page waits before it looks again at a database that failed it."""

log = logging.getLogger(__name__)


class PageState(rx.State):
    alert: rx.Field[str] = rx.field("")
    alert_number: rx.Field[int] = rx.field(0)
    """Rises with each refusal, so that the same words are shown and read out again."""

    @rx.event
    async def clear(self) -> None:
        """Forget the page before, so that no fleet waits behind the Back button."""
        (await self.get_state(PageState)).reset()

    @rx.event
    def apologise(self) -> None:
        self._refuse(Refusal("Something went wrong on the server. Reload the page to carry on."))

    def _tab(self) -> Tab:
        return Tab(*self.router.session.client_token.split(" "))

    def _refuse(self, refusal: Refusal) -> None:
        self.alert = str(refusal)
        self.alert_number += 1

    def _update(self, **values: object) -> None:
        """Set only the vars that differ: Reflex sends each one that is set, changed or not."""
        for name, value in values.items():
            if self.get_value(name) != value:
                setattr(self, name, value)


def state_key(tab: Tab) -> str:
    """What the gate hands Reflex in place of the client token. `_tab` reads it back."""
    return f"{tab.person_id} {tab.client_token} {tab.socket_id}"


def report_fault(exception: Exception) -> EventSpec:
    log.error("An event handler failed", exc_info=exception)
    return PageState.apologise()  # pyright: ignore[reportReturnType]
