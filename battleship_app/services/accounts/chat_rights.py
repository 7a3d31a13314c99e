"""Who may write a message, in a game or to a friend."""

from datetime import datetime

from sqlalchemy import Connection

from battleship_app.errors import Refusal
from battleship_app.services.runtime.rate_limit import wait_in_words
from battleship_app.storage import accounts


class ChatIsOff(Refusal):
    def __init__(self) -> None:
        super().__init__("The host has switched chat off on this site.")


def require_unmuted(connection: Connection, account_id: str, now: datetime) -> None:
    account = accounts.find(connection, person_id=account_id)
    if account and account.muted_until and account.muted_until > now:
        wait = wait_in_words(account.muted_until - now)
        raise Refusal(f"The host has muted you. You can write again in {wait}.")
