"""Lines of text in which some words stand out."""

from typing import TypedDict


class Phrase(TypedDict):
    text: str
    tone: str
    """A move's result for the word that tells it, `name` for a player's, or nothing."""


Line = list[Phrase]


def plain(text: str) -> Phrase:
    return Phrase(text=text, tone="")
