"""One person's browser: its cookie, its tabs, and its console errors."""

import re
from typing import Any, Self

from playwright.sync_api import Browser, ConsoleMessage, expect

from battleship_app.core.tokens import new_token
from battleship_app.web.http.guests import GUEST_COOKIE, SESSION_COOKIE
from tests.drivers.accounts import Account, register
from tests.drivers.fleets import NORTH, SOUTH, all_but_the_last_shot, rig
from tests.drivers.server import Server
from tests.drivers.tab import Tab

EVERY_OPTION = "opponent=computer&rules=classic&firing=salvo&placement=manual&touching=no&clock=on"

NETWORK_ERRORS = "WebSocket|net::ERR_|status of 502"

# With no GPU, animations take CPU time from the server. One test turns them on.
_WINDOW = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}

# Records every phase and every count of ship cells that the page ever held, however briefly.
_RECORD_SCREENS = """
window.screens = [];
new MutationObserver(() => {
  const phase = document.querySelector("[data-phase]")?.dataset.phase;
  const screen = `${phase} ${document.querySelectorAll('[data-state="ship"]').length}`;
  if (screen !== "undefined 0" && screen !== screens.at(-1)) screens.push(screen);
}).observe(document, { subtree: true, childList: true, attributes: true });
"""


class Visitor:
    def __init__(self, browser: Browser, server: Server, **options: Any) -> None:
        self.server = server
        self.errors: list[str] = []
        self.expected_error: str | None = None
        """A regular expression."""
        self.context = browser.new_context(**_WINDOW | options)
        self.context.add_init_script(_RECORD_SCREENS)
        self.context.on("console", self._record_error)
        self.context.on("weberror", lambda error: self.errors.append(str(error.error)))

    @property
    def guest_key(self) -> str:
        if all(cookie["name"] != GUEST_COOKIE for cookie in self.context.cookies()):
            cookie = {"name": GUEST_COOKIE, "value": new_token(), "url": self.server.url}
            self.context.add_cookies([cookie])
        return next(c["value"] for c in self.context.cookies() if c["name"] == GUEST_COOKIE)

    def sign_in(self, account: Account | str = "Ann") -> Self:
        """As this account or, given a string, as a new account whose name starts with it."""
        self.account = register(self.server, account) if isinstance(account, str) else account
        cookie = {"name": SESSION_COOKIE, "value": self.account.session_key, "url": self.server.url}
        self.context.add_cookies([cookie])
        return self

    def tab(self, url: str | None = None) -> Tab:
        tab = Tab(self.context.new_page(), self.server.url)
        if url:
            tab.page.goto(url)
        return tab

    def game(self, *moves: str, fleets: Any = (NORTH, SOUTH), **options: Any) -> Tab:
        """A game with known fleets in a new tab, after `moves`."""
        tab = self.tab(
            self.server.url + rig(self.server, self.guest_key, *fleets, *moves, **options)
        )
        tab.screen.wait_for()
        return tab

    def in_phase(self, phase: str) -> Tab:
        """With misses, hits and a sunk ship on both grids."""
        if phase == "lobby":
            self.game("A1").page.close()
            return self.tab().lobby()
        if phase in ("placing", "salvo"):  # with the options that take the most room
            tab = self.tab().start(f"?{EVERY_OPTION}")
            tab.button("Place randomly").click()
            expect(tab.button("Ready")).to_be_enabled()
            if phase == "salvo":
                tab.button("Ready").click()
                tab.aim("A1", "B2", "C3").button("Fire").click()
                tab.expect("turn", moves=2)
                tab.aim("J10")
            return tab
        tab = self.game(*all_but_the_last_shot(), *["F8"] * (phase == "over"))
        if phase == "turn":
            tab.show_boards()
        tab.expect(phase)
        return tab

    def _record_error(self, message: ConsoleMessage) -> None:
        expected = self.expected_error and re.search(self.expected_error, message.text)
        if message.type == "error" and not expected:
            self.errors.append(message.text)
