"""The notice that says that a request went through, for one that has no other visible result."""

from typing import Any

import reflex as rx

from battleship_app.web.components.text import text, with_names
from battleship_app.web.page_state import PageState


class ConfirmationState(PageState):
    done: rx.Field[dict[str, str]] = rx.field(default_factory=lambda: {"text": "", "name": ""})
    """The notice's text, and the player's name in it, which must not be translated."""
    done_number: rx.Field[int] = rx.field(0)
    """Rises with each confirmation, so that the same words are shown and read out again."""
    done_after_alert: rx.Field[int] = rx.field(0)
    """The `alert_number` at that time. A later refusal hides the confirmation."""

    def _confirm(self, text: str, name: str = "") -> None:
        self.done = {"text": text, "name": name}
        self.done_after_alert = self.alert_number
        self.done_number += 1

    def _accept(self) -> None:
        """In a substate, the next request that goes through clears the confirmation."""
        super()._accept()
        self._update(done={"text": "", "name": ""})


def confirmation(**props: Any) -> rx.Component:
    done, number = ConfirmationState.done, ConfirmationState.done_number
    is_latest = done["text"].bool() & (ConfirmationState.done_after_alert == PageState.alert_number)
    words = with_names([done["name"]], text(done["text"], key=number, **props))
    return rx.el.p(rx.cond(is_latest, words), aria_live="polite", data_notice=True)
