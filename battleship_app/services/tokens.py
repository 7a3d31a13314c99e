"""Secrets that a browser holds: cookies and reset links. The server keeps only their hashes."""

import hashlib
import re
import secrets

_KEY = re.compile(r"[A-Za-z0-9_-]{43}")


def new_token() -> str:
    return secrets.token_urlsafe(32)


def is_token(text: str) -> bool:
    return _KEY.fullmatch(text) is not None


def token_hash(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:32]


def new_id() -> str:
    """For an address that cannot be guessed."""
    return secrets.token_hex(12)
