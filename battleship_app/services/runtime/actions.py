"""Finds out what became of an action whose answer never reached its page."""

from battleship_app.storage import actions as stored
from battleship_app.storage.actions import Action, Outcome
from battleship_app.storage.database import Database


class Actions:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def outcome(self, action: Action) -> Outcome | None:
        """None if it has not been recorded."""
        return (await self._database.read(lambda db: stored.outcomes(db, [action]))).get(action)

    async def refuse(self, action: Action, refusal: str) -> Outcome:
        """Refuses it for good, unless a copy of it has been applied."""
        return await self._database.write(lambda db: stored.refuse(db, action, refusal))
