"""Random tokens for cookies and reset links, and random ids. Only a token's hash is stored."""

import hashlib
import re
import secrets

TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")


def new_token() -> str:
    return secrets.token_urlsafe(32)


def is_token(text: str) -> bool:
    return TOKEN.fullmatch(text) is not None


def token_hash(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:32]


def new_id() -> str:
    """An id that cannot be guessed, so it is safe in a URL."""
    return secrets.token_hex(12)
