"""The offer, on every page of an account, to bring over what its browser did as a guest."""

from contextlib import suppress
from typing import Any

import reflex as rx

from battleship_app.contests.transfer.offer_text import BROUGHT_OVER, OfferLine, offer_lines
from battleship_app.contests.transfer.transfers import NothingToBringOver, Part, Transfers
from battleship_app.core.runtime import service
from battleship_app.errors import Refusal
from battleship_app.web.components.controls import actions, button
from battleship_app.web.components.text import text, with_names
from battleship_app.web.confirmation_state import ConfirmationState
from battleship_app.web.page_state import PageState, server_only
from battleship_app.web.urls import game_url


class TransferState(PageState):
    offered: rx.Field[list[OfferLine]] = rx.field(default_factory=list)

    @rx.event(background=True)
    @server_only
    async def load(self) -> None:
        # The profile is where someone who said no can change their mind.
        is_profile = self._address().path == "/profile"
        with suppress(Refusal):  # the page's own loader says why, and the next page asks again
            if offer := await service(Transfers).offer(self._tab(), even_if_answered=is_profile):
                async with self:
                    self._update(offered=offer_lines(offer))

    @rx.event
    async def bring_over(self, form: dict[str, str]) -> Any:
        """The form has a field for each part that is ticked."""
        with self._refusing():
            named = {line["part"] for line in self.offered}
            if not (taken := {Part(part) for part in named if form.get(part)}):
                raise Refusal("Tick what is yours, or press “Not mine”.")
            try:
                replaced = await service(Transfers).answer(self._tab(), taken)
            except NothingToBringOver:  # another tab has taken it all
                self.offered = []
                raise
            self.offered = []
            (await self.get_state(ConfirmationState))._confirm(BROUGHT_OVER)
            match_id = replaced.get(self._address().subject)
            return rx.redirect(game_url(match_id), replace=True) if match_id else None

    @rx.event
    async def leave_with_browser(self) -> None:
        with self._refusing():
            self._update(offered=[])  # even if another tab has taken it all, and this is refused
            await service(Transfers).answer(self._tab(), set())


def transfer_offer() -> rx.Component:
    form = rx.el.form(
        rx.el.div(
            rx.el.h2("Are these yours?", custom_attrs={"id": "transfer-title"}),
            rx.el.p("Someone did them here without logging in."),
            rx.el.ul(rx.foreach(TransferState.offered, _line)),
        ),
        actions(
            button("Bring them over", kind="primary", type="submit"),
            button("Not mine", on_click=TransferState.leave_with_browser.temporal),
        ),
        on_submit=TransferState.bring_over.temporal,
        aria_labelledby="transfer-title",
        class_name="transfer-offer",
    )
    return rx.cond(TransferState.offered, form)


def _line(line: rx.vars.ObjectVar[OfferLine]) -> rx.Component:
    return rx.el.li(
        rx.el.label(
            rx.el.input(type="checkbox", name=line.part, default_checked=True),
            with_names(line.names, text(line.text)),
        ),
        data_offered=line.part,
        key=line.part,
    )
