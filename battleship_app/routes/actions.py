"""Runs a page's action at most once, and says what came of it. assets/scripts/outbox.js sends them.

The services record an action in the transaction that applies it. One that changes nothing in the
database is not recorded, and is harmless to run again.
"""

from collections.abc import Awaitable, Callable
from typing import Literal, TypedDict

from pydantic import BaseModel, ConfigDict, Field

from battleship_app.services.container import services
from battleship_app.states.attempt import Attempt
from battleship_app.storage.actions import Action
from battleship_app.storage.database import StorageFault, Unconfirmed


class ActionHeader(BaseModel):
    model_config = ConfigDict(strict=True)

    sender: str = Field(pattern="^[0-9a-f]{8,32}$")
    number: int = Field(gt=0, lt=2**31)
    mode: Literal["first", "again", "ask"]
    """`again` follows a reconnect. `ask` wants to know whether it was applied, and runs nothing."""


class Answer(TypedDict, total=False):
    """With none of these, the action is done."""

    refusal: str
    leads_to: str
    """Where an action that was done earlier took the page."""
    unknown: bool
    """The database is down, so the page is to send it again."""


async def answer_to(
    header: ActionHeader, person_id: str, run: Callable[[Attempt], Awaitable[bool]]
) -> Answer:
    """`run` calls the handler, and returns False if that raised an exception."""
    action = Action(f"{person_id} {header.sender}", header.number, services().clock.now())
    attempt = Attempt(action, resent=header.mode != "first")
    if attempt.resent and (earlier := await _earlier_answer(action)):
        return earlier
    if header.mode == "ask":
        return Answer(refusal="It did not reach the server in time.")
    if not await run(attempt):
        return Answer(refusal="Something went wrong on the server.")
    if attempt.refusal is None:
        return Answer()
    if isinstance(attempt.refusal, Unconfirmed):
        return Answer(unknown=True)
    # Its first copy may have been applied meanwhile, and be the cause of the refusal.
    earlier = attempt.resent and await _earlier_answer(action)
    return earlier or Answer(refusal=str(attempt.refusal))


async def _earlier_answer(action: Action) -> Answer | None:
    try:
        leads_to = await services().actions.outcome(action)
    except StorageFault:
        return Answer(unknown=True)
    return None if leads_to is None else Answer(leads_to=leads_to)
