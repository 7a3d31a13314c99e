"""Finds out what became of an action whose answer never reached its page."""

from battleship_app.storage import actions as stored
from battleship_app.storage.actions import Action
from battleship_app.storage.database import Database


class Actions:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def outcome(self, action: Action) -> str | None:
        """None if it has not been applied; otherwise the address that it led to, or ""."""
        return (await self._database.read(lambda db: stored.applied(db, [action]))).get(action)
