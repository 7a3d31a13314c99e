"""Normalizes text that people type, and limits its length."""

import unicodedata

import regex

from battleship_app.core.name_keys import FLAG, visible
from battleship_app.errors import Refusal

# Of the format characters, emoji and some scripts need the two joiners, Mongolian needs its vowel
# separator, and Arabic draws its number signs.
_NEEDED = rf"{FLAG}|[\u200c\u200d\u180e\p{{Prepended_Concatenation_Mark}}]"
_CONTROL = regex.compile(rf"({_NEEDED})|[\p{{Cc}}\p{{Cf}}\p{{Cs}}]")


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
    """The text in NFC, with single spaces and no control characters. Empty if it looks blank."""
    words = (_CONTROL.sub(r"\1", word) for word in text.split())
    line = unicodedata.normalize("NFC", " ".join(filter(None, words)))
    return line if visible(line) else ""
