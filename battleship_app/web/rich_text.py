"""Lines of text in which some words stand out."""

from typing import TypedDict


class Phrase(TypedDict):
    text: str
    tone: str
    """The CSS tone: a move's result, `name` for a player's name, or empty."""


Line = list[Phrase]


def plain(text: str) -> Phrase:
    return Phrase(text=text, tone="")
