"""Checks a new password's length, and hashes and verifies passwords."""

import asyncio
import os
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from battleship_app.accounts.credentials import BadForm

PASSWORD_LENGTHS = range(8, 257)

_ARGON2ID = PasswordHasher()


def check_password(typed: str, field: str = "password") -> None:
    if not typed:
        raise BadForm(**{field: "Enter a password."})
    if len(_composed(typed)) not in PASSWORD_LENGTHS:
        shortest, longest = PASSWORD_LENGTHS[0], PASSWORD_LENGTHS[-1]
        raise BadForm(**{field: f"A password has {shortest} to {longest} characters."})


async def hashed(password: str) -> str:
    return await asyncio.wrap_future(_hashers().submit(_ARGON2ID.hash, _composed(password)))


async def is_password(typed: str, password_hash: str | None) -> bool:
    """Checks a password. With no hash it takes as long, so timing reveals no account."""
    if password_hash is None:
        await hashed(typed)
        return False
    try:
        checking = _hashers().submit(_ARGON2ID.verify, password_hash, _composed(typed))
        return await asyncio.wrap_future(checking)
    except (VerificationError, InvalidHashError):
        return False


@cache
def _hashers() -> ThreadPoolExecutor:
    """A hash takes 64 MB. One at a time bounds that, and Argon2 spreads it over four threads."""
    return ThreadPoolExecutor(1, "argon2", _lower_priority)


def _lower_priority() -> None:
    """Hashing gets the low priority of other costly work, so a flood of log-ins starves nothing."""
    if sys.platform == "linux":  # elsewhere it would lower the whole process
        os.nice(10)


def _composed(password: str) -> str:
    """Normalizes to NFC, since keyboards differ in how they send an é."""
    return unicodedata.normalize("NFC", password)
