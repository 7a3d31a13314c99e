"""A browser tab at the game, driven through the page hooks in docs/pages.md."""

import re

from playwright.sync_api import Locator, Page, expect

from tests.drivers.hunts import cells_of, with_misses
from tests.drivers.server import Server

HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
"""A script that puts the tab in the background, or brings it back."""


class Tab:
    def __init__(self, page: Page, site: str) -> None:
        self.page = page
        self.site = site
        self.screen = page.locator("[data-phase]")
        self.status = page.get_by_role("status")
        self.alert = page.get_by_role("alert")
        self.sent: list[str] = []
        """The socket frames that this tab has sent."""
        page.on(
            "websocket", lambda socket: socket.on("framesent", lambda f: self.sent.append(str(f)))
        )

    @property
    def match_id(self) -> str:
        return self.page.url.rpartition("/")[2]

    @property
    def moves(self) -> int:
        return int(self.screen.get_attribute("data-move") or 0)

    @property
    def events_sent(self) -> int:
        return sum("event" in frame for frame in self.sent)

    @property
    def shots_sent(self) -> list[str]:
        return re.findall(r'\.fire",.*?"cell":"([^"]*)"', "\n".join(self.sent))

    def expect(self, phase: str, seat: int | None = None, moves: int | None = None) -> None:
        wanted = {"phase": phase, "seat": seat, "move": moves}
        hooks = [f'[data-{hook}="{value}"]' for hook, value in wanted.items() if value is not None]
        expect(self.page.locator("".join(hooks))).to_be_visible()

    def button(self, name: str) -> Locator:
        button, link = (self.page.get_by_role(r, name=name, exact=True) for r in ("button", "link"))
        return button.or_(link)

    def radio(self, name: str) -> Locator:
        return self.page.get_by_role("radio", name=name, exact=True)

    def pick(self, *names: str) -> "Tab":
        for name in names:
            self.radio(name).check()
        return self

    def cell(self, name: str, board: str = "enemy") -> Locator:
        return self.page.locator(f'[data-board="{board}"] [data-cell="{name}"]')

    def board(self, board: str) -> dict[str, str]:
        """Each cell's state, by its name."""
        cells = self.page.locator(f'[data-board="{board}"] [data-cell]')
        return dict(cells.evaluate_all("all => all.map(c => [c.dataset.cell, c.dataset.state])"))

    def cells(self, board: str, state: str) -> list[str]:
        return [cell for cell, its_state in self.board(board).items() if its_state == state]

    def stat(self, name: str, seat: int | None = None) -> str:
        of = f'[data-of="{seat}"]' if seat else ""
        return self.page.locator(f'[data-stat="{name}"]{of}').inner_text()

    def snapshot(self) -> tuple[object, ...]:
        """Everything that the game screen shows, except the clocks and a notice."""
        hooks = self.screen.evaluate("screen => ({ ...screen.dataset })")
        words = self.screen.inner_text()
        for notice in self.screen.locator(".notice").all_inner_texts():
            words = words.replace(f"{notice}\n\n", "")
        return (
            hooks,
            re.sub(r"\d+:\d\d|just now|\d+ minutes? ago", "", words),
            self.board("own"),
            self.board("enemy"),
        )

    def confirm(self, name: str) -> None:
        self.page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()

    def social(self) -> "Tab":
        self.button("Social").click()
        expect(self.page.get_by_label("Find a player")).to_be_visible()
        return self

    def unread(self, panel: str, count: int) -> None:
        expect(self.button(panel)).to_have_attribute("data-unread", str(count))

    def friend(self, name: str) -> Locator:
        return self.page.locator(f'[data-friend="{name}"]')

    def lobby(self, query: str = "") -> "Tab":
        self.page.goto(f"{self.site}/{query}")
        self.expect("lobby")
        return self

    def start(self, query: str = "") -> "Tab":
        self.lobby(query).button("Start game").click()
        expect(self.screen).to_have_attribute("data-move", "0")
        return self

    def queue(self, query: str = "") -> "Tab":
        self.lobby(query).pick("Stranger").button("Play online").click()
        expect(self.screen).not_to_have_attribute("data-phase", "lobby")
        return self

    def invite(self, query: str = "") -> str:
        """Creates an invite, and returns its link."""
        self.lobby(query).pick("Friend").button("Invite a friend").click()
        return self.page.get_by_label("Invite link").input_value()

    def fill(self, **fields: str) -> "Tab":
        """Fills fields by their labels, with _ for a space."""
        for label, text in fields.items():
            self.page.get_by_label(label.replace("_", " "), exact=True).fill(text)
        return self

    def show_boards(self) -> "Tab":
        self.button("Show my boards").click()
        expect(self.screen).not_to_have_attribute("data-phase", "handover")
        return self

    def aim(self, *cells: str) -> "Tab":
        for cell in cells:
            self.cell(cell).click()
            expect(self.cell(cell)).to_have_attribute("data-state", "aimed")
        return self

    def fire(self, cell: str) -> "Tab":
        moves = self.moves
        self.cell(cell).click()
        expect(self.screen).not_to_have_attribute("data-move", str(moves))
        return self

    def sink(self, server: Server, misses: int = 0) -> "Tab":
        """Finishes this hunt, after so many misses."""
        self.expect("turn")
        query = "SELECT setup FROM seat WHERE match_id = ? AND number = 2"
        for cell in with_misses(cells_of(server.sql(query, self.match_id)[0][0]), misses):
            self.fire(cell)
        self.expect("over")
        return self

    def drop(self, columns: str) -> "Tab":
        for column in columns:
            moves = self.moves
            self.cell(f"{column}2", "shared").click()
            expect(self.screen).not_to_have_attribute("data-move", str(moves))
        return self

    def play(self, *cells: str) -> "Tab":
        """Plays one hot-seat turn for each cell, starting at a hand-over."""
        for cell in cells:
            self.show_boards().fire(cell)
        return self
