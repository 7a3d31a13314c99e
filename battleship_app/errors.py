"""The exceptions whose messages are shown: one for players, and one for the host."""


class Refusal(Exception):
    """A request that changed nothing. The message is written for the player."""


class CannotStart(Exception):
    """A problem that the host must fix. The message is one line and names it."""
