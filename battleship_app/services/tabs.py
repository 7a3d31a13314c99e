"""Who is asking."""

import hashlib
import re
import secrets
from dataclasses import dataclass

PERSON_ID = "battleship.person_id"
"""Where a request's ASGI scope says who is asking."""

_GUEST_KEY = re.compile(r"[A-Za-z0-9_-]{43}")


@dataclass(frozen=True)
class Tab:
    """One browser tab. The person is what opens a game; the token only says which tab."""

    person_id: str
    client_token: str
    socket_id: str = ""
    """Tells a refreshed tab from its former self, whose last click may still be on its way."""


def new_guest_key() -> str:
    return secrets.token_urlsafe(32)


def is_guest_key(text: str) -> bool:
    return _GUEST_KEY.fullmatch(text) is not None


def guest_id(guest_key: str) -> str:
    return hashlib.sha256(guest_key.encode()).hexdigest()[:32]
