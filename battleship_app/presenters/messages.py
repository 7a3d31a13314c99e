"""Chat lines and direct messages as the conversation component takes them."""

from typing import TypedDict

PASTE_ROOM = 4
"""A field holds this many times a message's limit, so a long paste can be shortened in it."""


class Message(TypedDict):
    id: int
    name: str
    own: bool
    text: str
    at: float


def refused_text(text: str, last_given: str, longest: int) -> str:
    """The text to put back in its field. The field refills on a change, so a repeat differs."""
    text = text.strip()[: PASTE_ROOM * longest]
    return f"{text} " if text == last_given else text
