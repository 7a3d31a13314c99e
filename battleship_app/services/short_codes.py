"""The codes that people type at /join. A contest and an invite never have the same one."""

import unicodedata
from random import Random

from sqlalchemy import Connection

from battleship_app.storage import contests, invites

CODE_LENGTH = 6
_ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"  # none looks like another, and they spell no word


def new_code(connection: Connection, rng: Random) -> str:
    while True:
        code = "".join(rng.choices(_ALPHABET, k=CODE_LENGTH))
        if not (contests.find(connection, code) or invites.with_short_code(connection, code)):
            return code


def read_code(typed: str) -> str:
    """In any letter case, with spaces or dashes, or as the end of a link. Empty if it is none."""
    last_part = unicodedata.normalize("NFKC", typed).strip().rstrip("/").rpartition("/")[2]
    code = "".join(filter(str.isalnum, last_part)).upper()
    return code if len(code) == CODE_LENGTH and set(code) <= set(_ALPHABET) else ""
