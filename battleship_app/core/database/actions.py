"""Records a page's action in the transaction that applies it, so that a repeat changes nothing.

A page numbers its actions, and sends one only when the one before has been answered. So one row
for each page is enough.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select, text

from battleship_app.core.caller import Action
from battleship_app.core.database.batches import delete_batch
from battleship_app.core.database.tables import LastActionRow, table
from battleship_app.core.runtime import Service
from battleship_app.errors import Refusal

LAST_ACTION = table(LastActionRow)

# Built once: these run for every move.
_LAST = select(LAST_ACTION).where(LAST_ACTION.c.sender.in_(bindparam("senders", expanding=True)))
_RECORD = text(
    "INSERT INTO last_action (sender, number, leads_to, refusal, started_at) "
    "VALUES (:sender, :number, :leads_to, :refusal, :at) ON CONFLICT (sender) DO UPDATE "
    "SET number = excluded.number, leads_to = excluded.leads_to, refusal = excluded.refusal"
).bindparams(bindparam("at", type_=LAST_ACTION.c.started_at.type))


class Repeated(Refusal):
    def __init__(self) -> None:
        super().__init__("That has been answered already.")


class Outcome(NamedTuple):
    leads_to: str = ""
    refusal: str = ""


class Actions(Service):
    """Finds out what became of an action whose answer never reached its page."""

    async def outcome(self, action: Action) -> Outcome | None:
        """None if it has not been recorded."""
        return (await self._database.read(lambda db: outcomes(db, [action]))).get(action)

    async def refuse(self, action: Action, refusal: str) -> Outcome:
        """Refuses it for good, unless a copy of it has been applied."""
        return await self._database.write(lambda db: refuse(db, action, refusal))


def outcomes(connection: Connection, actions: Sequence[Action]) -> dict[Action, Outcome]:
    """The outcome of each action that is recorded. One that a later action followed is done."""
    rows = connection.execute(_LAST, {"senders": [each.sender for each in actions]})
    last = {row.sender: row for row in rows}
    return {
        action: Outcome(row.leads_to, row.refusal) if row.number == action.number else Outcome()
        for action in actions
        if (row := last.get(action.sender)) and row.number >= action.number
    }


def record(connection: Connection, made: dict[Action, str]) -> None:
    """`made` has the id of the match or invite that each action has led to."""
    rows = [
        action._asdict() | Outcome(action.leads_to(made_id) if action.leads_to else "")._asdict()
        for action, made_id in made.items()
    ]
    if rows:
        connection.execute(_RECORD, rows)


def refuse(connection: Connection, action: Action, refusal: str) -> Outcome:
    """Records the refusal, so that no late copy is applied. An earlier outcome stands."""
    if earlier := outcomes(connection, [action]).get(action):
        return earlier
    connection.execute(_RECORD, action._asdict() | Outcome(refusal=refusal)._asdict())
    return Outcome(refusal=refusal)


def require_new(connection: Connection, action: Action | None) -> None:
    """Raises Repeated."""
    if action and outcomes(connection, [action]):
        raise Repeated


def claim(connection: Connection, action: Action | None, made_id: str = "") -> None:
    """Records the action, if there is one. Raises Repeated."""
    if action:
        require_new(connection, action)
        record(connection, {action: made_id})


def sweep(connection: Connection, before: datetime) -> bool:
    return delete_batch(connection, LAST_ACTION, LAST_ACTION.c.started_at < before)
