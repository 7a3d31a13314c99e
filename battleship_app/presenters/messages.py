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
