"""Normalizes text that people type, and limits its length."""

import unicodedata

from battleship_app.errors import Refusal

# Invisible, but they join emoji, and some scripts need them.
_JOINERS = "\u200c\u200d"


class TooLong(Refusal):
    pass


def one_line(text: str, what: str, most: int) -> str:
    """The text as `tidied` gives it. Raises TooLong, with a message that names `what`."""
    if len(line := tidied(text)) > most:
        raise TooLong(f"{what} can have at most {most:,} characters.")
    return line


def message(text: str, most: int) -> str:
    if not (line := one_line(text, "A message", most)):
        raise Refusal("Type a message first.")
    return line


def tidied(text: str) -> str:
    """The text in NFC, with single spaces and no control characters."""
    kept = (
        letter
        for letter in unicodedata.normalize("NFC", text)
        if letter.isspace()
        or letter in _JOINERS
        or unicodedata.category(letter) not in ("Cc", "Cf")
    )
    line = " ".join("".join(kept).split())
    return line if line.strip(_JOINERS + " ") else ""
