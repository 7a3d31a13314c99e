"""Finds out what became of an action whose answer never reached its page."""

from battleship_app.services.runtime.runtime import Service
from battleship_app.storage import actions as stored
from battleship_app.storage.actions import Action, Outcome


class Actions(Service):
    async def outcome(self, action: Action) -> Outcome | None:
        """None if it has not been recorded."""
        return (await self._database.read(lambda db: stored.outcomes(db, [action]))).get(action)

    async def refuse(self, action: Action, refusal: str) -> Outcome:
        """Refuses it for good, unless a copy of it has been applied."""
        return await self._database.write(lambda db: stored.refuse(db, action, refusal))
