"""The screen for a page, game, invite or player that does not exist."""

from typing import Any

import reflex as rx

from battleship_app.core.addresses import corrected_url
from battleship_app.web.components.controls import actions, link_button
from battleship_app.web.components.frame import frame, heading
from battleship_app.web.components.text import text
from battleship_app.web.page_state import PageState, server_only


class MissingState(PageState):
    is_missing: rx.Field[bool] = rx.field(False)

    @rx.event
    @server_only
    async def load(self) -> Any:
        """Under `reflex run` pages come from another server, which corrects no address."""
        await self.clear()
        if meant := corrected_url(self.router.url.path, self.router.url.query):
            return rx.redirect(meant, replace=True)
        self.is_missing = True
        return None


def missing(
    title: Any,
    detail: Any,
    *extra_actions: rx.Component,
    below: rx.Component | None = None,
    lobby_button: Any = "primary",
) -> rx.Component:
    return rx.el.div(
        heading(text(title)),
        rx.el.p(text(detail), class_name="lead"),
        below,
        actions(
            link_button("Return to menu", "/", kind=lobby_button),
            *extra_actions,
        ),
        class_name="missing",
        data_phase="missing",
        data_screen="missing",
    )


def not_found_page() -> rx.Component:
    return frame(rx.cond(MissingState.is_missing, no_such_page()))


def no_such_page() -> rx.Component:
    return missing("No such page", "Check the address for a mistake.")
