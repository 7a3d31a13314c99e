"""The identity behind a request: its browser, its tab and its account."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple, Self

from battleship_app.errors import Refusal
from battleship_app.games.match import Match

PERSON_ID = "battleship.person_id"
SESSION_ID = "battleship.session_id"
"""The keys under which the guest middleware puts these ids in the ASGI scope."""


class SignedOut(Refusal):
    def __init__(self) -> None:
        super().__init__("You are not logged in. Log in, and try again.")


class Action(NamedTuple):
    """One click or form that a page has sent, and may send again after a lost connection."""

    sender: str
    """One load of a page, in one person's browser."""
    number: int
    at: datetime
    leads_to: Callable[[str], str] | None = None
    """Gives the address that the page goes to afterwards, from the id of what was made."""


class Caller(NamedTuple):
    """The browser tab that makes a request. Access follows from the ids, never from the token."""

    person_id: str
    """The browser's guest id. It owns local games, whether or not the browser is signed in."""
    client_token: str
    socket_id: str = ""
    """Distinguishes a refreshed tab from its old socket, whose last click may still arrive."""
    account_id: str = ""
    username: str = ""
    address: str = ""
    """The IP address, as rate limits count it."""
    session_id: str = ""

    @property
    def people(self) -> set[str]:
        return {self.person_id, self.account_id} - {""}

    @property
    def online_id(self) -> str:
        """The id that is seated in a new online game: the account's, or else the guest's."""
        return self.account_id or self.person_id

    @property
    def member(self) -> str:
        """The account's id. Raises SignedOut."""
        if not self.account_id:
            raise SignedOut
        return self.account_id

    @property
    def action(self) -> Action | None:
        """What the tab is asking for. A service records it in the transaction that applies it."""
        return None

    def person_in(self, match: Match) -> str:
        return self.account_id if self.account_id in match.people else self.person_id


class ActingCaller(Caller):
    """A caller in the course of one action. It is the same tab, so it equals its plain caller."""

    _action: Action

    @classmethod
    def of(cls, tab: Caller, action: Action) -> Self:
        acting = cls(*tab)
        acting._action = action
        return acting

    @property
    def action(self) -> Action:
        return self._action
