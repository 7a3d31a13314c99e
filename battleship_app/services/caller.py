"""Who is asking."""

from typing import NamedTuple

from battleship_app.errors import Refusal
from battleship_app.games.match import Match

PERSON_ID = "battleship.person_id"
SESSION_ID = "battleship.session_id"
"""Where a request's ASGI scope says who is asking."""


class SignedOut(Refusal):
    def __init__(self) -> None:
        super().__init__("You are not logged in. Log in, and try again.")


class Caller(NamedTuple):
    """One browser tab. The person is what opens a game; the token only says which tab."""

    person_id: str
    """The browser's guest, who holds its local games whether or not it is signed in."""
    client_token: str
    socket_id: str = ""
    """Tells a refreshed tab from its former self, whose last click may still be on its way."""
    account_id: str = ""
    username: str = ""

    @property
    def people(self) -> set[str]:
        return {self.person_id, self.account_id} - {""}

    @property
    def online_id(self) -> str:
        """Who takes a seat in a new online game."""
        return self.account_id or self.person_id

    @property
    def member(self) -> str:
        """The account's id. Raises SignedOut."""
        if not self.account_id:
            raise SignedOut
        return self.account_id

    def person_in(self, match: Match) -> str:
        return self.account_id if self.account_id in match.people else self.person_id
