"""A message as plain data, for the conversation component."""

from typing import TypedDict


class Message(TypedDict):
    """A direct message, or a line of a game's chat."""

    id: int
    name: str
    own: bool
    text: str
    at: float
