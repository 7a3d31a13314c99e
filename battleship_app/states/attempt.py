"""The action that the running handler was called for, and what came of it."""

from contextvars import ContextVar
from dataclasses import dataclass

from battleship_app.errors import Refusal
from battleship_app.storage.actions import Action
from battleship_app.storage.database import Unconfirmed


@dataclass
class Attempt:
    action: Action
    resent: bool
    refusal: Refusal | None = None
    answered: bool = False
    """True if the handler's own update says that it is done, so that no other frame need follow."""

    @property
    def shows_alert(self) -> bool:
        """False if the page will report the refusal itself, by name, or send the action again."""
        return not (self.resent or isinstance(self.refusal, Unconfirmed))


current_attempt = ContextVar[Attempt | None]("attempt", default=None)
"""The socket guard sets it for one handler. It is None in a watcher, and in `on_load`."""
