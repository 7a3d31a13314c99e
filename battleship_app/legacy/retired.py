"""Released names that the app no longer uses."""

from typing import Any

TAKE_EVENT = "battleship.take_event"


def __getattr__(name: str) -> Any:
    """Those that need Reflex, which `services` must be able to import this module without."""
    if name not in ("send_letter", "unsent_letter"):
        raise AttributeError(name)
    from battleship_app.states.chat import ChatState

    def send_letter(account_id: str, form: dict[str, str]) -> Any:
        return ChatState.send_message("", form, account_id)

    return send_letter if name == "send_letter" else ChatState.unsent
