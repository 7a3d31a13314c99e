"""The one exception that every layer may raise at a player."""


class Refusal(Exception):
    """A request that changed nothing. The message is written for the player."""
