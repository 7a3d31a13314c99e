"""Runs a page's action at most once, and says what came of it. assets/scripts/outbox.js sends them.

The services record an action in the transaction that applies it. One that changes nothing in the
database is not recorded, and is harmless to run again.
"""

from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal, TypedDict

from pydantic import BaseModel, ConfigDict, Field

from battleship_app.core.caller import Action
from battleship_app.core.database.actions import Actions, Outcome
from battleship_app.core.database.database import StorageFault, Unconfirmed
from battleship_app.core.runtime import runtime, service
from battleship_app.errors import Refusal


class ActionHeader(BaseModel):
    model_config = ConfigDict(strict=True)

    sender: str = Field(pattern="^[0-9a-f]{8,32}$")
    number: int = Field(gt=0, lt=2**31)
    mode: Literal["first", "again", "ask"]
    """`again` follows a reconnect. `ask` runs nothing: unless it was applied, it is refused."""


class Answer(TypedDict, total=False):
    """With none of these, the action is done."""

    refusal: str
    leads_to: str
    """Where an action that was done earlier took the page."""
    unknown: bool
    """The database is down, so the page is to send it again."""


@dataclass
class Attempt:
    """The action that the running handler was called for, and what came of it."""

    action: Action
    resent: bool
    refusal: Refusal | None = None
    answered: bool = False
    """True if the handler's own update says that it is done, so that no other frame need follow."""

    @property
    def shows_alert(self) -> bool:
        """False if the page will report the refusal itself, by name, or send the action again."""
        return not (self.resent or isinstance(self.refusal, Unconfirmed))


current_attempt = ContextVar[Attempt | None]("attempt", default=None)
"""The socket guard sets it for one handler. It is None in a watcher, and in `on_load`."""


async def answer_to(
    header: ActionHeader, person_id: str, run: Callable[[Attempt], Awaitable[bool]]
) -> Answer | None:
    """None if the handler has answered. `run` calls it, and returns False if it raised."""
    action = Action(f"{person_id} {header.sender}", header.number, runtime().clock.now())
    attempt = Attempt(action, resent=header.mode != "first")
    try:
        if attempt.resent and (earlier := await service(Actions).outcome(action)):
            return _answer(earlier)
        if header.mode == "ask":
            attempt.refusal = Refusal("It did not reach the server in time.")
        elif not await run(attempt):
            return Answer(refusal="Something went wrong on the server.")
        if attempt.refusal is None:
            return None if attempt.answered else Answer()
        if isinstance(attempt.refusal, Unconfirmed):
            return Answer(unknown=True)
        if not attempt.resent:
            return Answer(refusal=str(attempt.refusal))
        # Its first copy may have been applied meanwhile, or may still be on its way.
        return _answer(await service(Actions).refuse(action, str(attempt.refusal)))
    except StorageFault:
        return Answer(unknown=True)


def _answer(outcome: Outcome) -> Answer:
    return Answer(refusal=outcome.refusal) if outcome.refusal else Answer(leads_to=outcome.leads_to)
