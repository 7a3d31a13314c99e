"""The codes that people type at /join. A contest and an invite never have the same one."""

from collections.abc import Callable

from sqlalchemy import Connection

from battleship_app.core.runtime import Runtime, Service

CODE_LENGTH = 6
CODE_ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"  # none looks like another, and they spell no word


class ShortCodes(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self.lookups: list[Callable[[Connection, str], object]] = []
        """Each finds what has a code, or returns None."""

    def new(self, connection: Connection) -> str:
        while True:
            code = "".join(self._rng.choices(CODE_ALPHABET, k=CODE_LENGTH))
            if not any(find(connection, code) for find in self.lookups):
                return code
