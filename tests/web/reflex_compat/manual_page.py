"""A page written from Reflex's manual. The tests add it to a copy of the app."""

import asyncio
from dataclasses import dataclass
from datetime import date

import reflex as rx

from battleship_app.web.page_state import PageState, server_only


@dataclass
class Size:
    rows: int


class Money:
    def __init__(self, cents):
        self.cents = cents


@rx.serializer
def money_as_text(money: Money) -> str:
    return f"${money.cents / 100:.2f}"


class ManualState(PageState):
    nickname: str = rx.LocalStorage("nobody", name="nickname", sync=True)
    status: str = ""
    opened: bool = False
    count: int = 0
    events_seen: int = 0
    price: Money | None = None
    day: date | None = None
    _release: asyncio.Event | None = None

    @rx.var
    def greeting(self) -> str:
        return f"Hello, {self.nickname}"

    @rx.event
    @server_only
    async def open_page(self):
        await self.clear()
        self.opened = True

    @rx.event
    def count_in_steps(self):
        self.status = "counting"
        yield
        self.status = "counted"
        yield ManualState.load_more(2)

    @rx.event(background=True)
    async def wait_for_release(self):
        async with self:
            self._release, self.status = (release := asyncio.Event()), "waiting"
        await release.wait()
        async with self:
            self.status = "released"

    @rx.event
    def release(self):
        self._release.set()

    @rx.event
    def load_more(self, more: int):
        self.count += more

    @rx.event
    def clear_board(self, size: Size, note):
        self.status = f"{size.rows} rows, {note}"

    @rx.event
    def go_shopping(self):
        self.price, self.day = Money(250), date(2030, 1, 2)

    @rx.event
    def forbidden(self):
        self.status = "not stopped"

    @rx.event
    def rename(self, form: dict[str, str]):
        self.nickname = form["nickname"]


class PlainState(rx.State):
    """Not below PageState."""

    clicks: int = 0
    states_held: int = 0

    @rx.event
    def click(self):
        self.clicks += 1

    @rx.event
    def count_states(self):
        self.states_held = len(_app.state_manager.states)


class Counter(rx.ComponentState):
    presses: int = 0

    @rx.event
    def press(self):
        self.presses += 1

    @classmethod
    def get_component(cls):
        return rx.el.button(cls.presses, type="button", on_click=cls.press)


counter = Counter.create()


class CountEvents(rx.Middleware):
    async def preprocess(self, app, state, event):
        if event.name.endswith(".forbidden"):
            return rx.state.StateUpdate(events=rx.event.Event.from_event_type(rx.redirect("/no")))
        if event.name.endswith(".load_more"):
            (await state.get_state(ManualState)).events_seen += 1
        return None


def page():
    return rx.el.form(
        rx.el.h1(ManualState.greeting),
        rx.el.input(name="nickname", aria_label="Nickname"),
        rx.cond(ManualState.opened, rx.el.button("Rename")),
        counter,
        on_submit=ManualState.rename,
    )


def add_to(app):
    global _app
    _app = app
    app.add_middleware(CountEvents())
    app.add_page(page, "/manual", on_load=ManualState.open_page)
