"""Offers an account what its browser did as a guest. Nothing moves without a yes.

A browser may be shared, so the guest may be somebody else.
"""

from collections.abc import Set
from enum import StrEnum

from sqlalchemy import Connection

from battleship_app.accounts import account_queries
from battleship_app.contests import contest_queries
from battleship_app.contests.transfer import transfer_queries
from battleship_app.contests.transfer.transfer_queries import Offer
from battleship_app.core import topics
from battleship_app.core.caller import Caller, SignedOut
from battleship_app.core.database import actions
from battleship_app.core.runtime import Service
from battleship_app.errors import Refusal
from battleship_app.online import guest_games


class Part(StrEnum):
    """The parts of an offer, each of which is taken or left as a whole."""

    ONLINE = "online"
    DAILIES = "dailies"
    GAMES = "games"
    ENTRIES = "entries"
    CONTESTS = "contests"


class NothingToBringOver(Refusal):
    def __init__(self) -> None:
        super().__init__("This browser has nothing to bring over.")


class Transfers(Service):
    async def offer(self, tab: Caller, *, even_if_answered: bool = False) -> Offer | None:
        """None if there is nothing to take, or nothing new since the account's last answer."""
        guest_id, account_id = tab.person_id, tab.member

        def read(connection: Connection) -> Offer | None:
            if not (
                even_if_answered
                or transfer_queries.has_unanswered(connection, guest_id, account_id)
            ):
                return None
            found = transfer_queries.offer(connection, guest_id, account_id, self._clock.now())
            return found if any(found) else None

        return await self._database.read(read)

    async def answer(self, tab: Caller, taken: Set[Part]) -> dict[str, str]:
        """Moves these parts to the account, and leaves the rest with the browser.

        A daily hunt that the account opened but never fired in is replaced by the guest's.
        Returns the id of each such match, with the id of the one that replaced it.
        """
        guest_id, account_id = tab.person_id, tab.member

        def save(connection: Connection) -> tuple[dict[str, str], list[str]]:
            actions.claim(connection, tab.action)
            if not account_queries.find(connection, person_id=account_id):
                raise SignedOut
            if not any(
                offer := transfer_queries.offer(connection, guest_id, account_id, self._clock.now())
            ):
                raise NothingToBringOver
            transfer_queries.note_answer(connection, guest_id, account_id, self._clock.now())
            return _move(connection, offer, taken, tab)

        replaced, changed = await self._database.write(save)
        self._bus.publish(
            *changed, *map(topics.own_contests, tab.people), *map(topics.record, tab.people)
        )
        # Other tabs on a replaced hunt go to the lobby. This one is sent to its successor.
        self._bus.publish(*replaced, by=tab)
        return replaced


def _move(
    connection: Connection, offer: Offer, taken: Set[Part], tab: Caller
) -> tuple[dict[str, str], list[str]]:
    """Returns the hunts that were replaced, and the topics of all else that has changed."""
    guest_id, account_id = tab.person_id, tab.member
    replaced: dict[str, str] = {}
    online: list[str] = []
    matches: list[str] = []
    codes: list[str] = []
    if Part.ONLINE in taken:
        online += guest_games.move_open(connection, tab, offer.open_games, offer.invites)
    if Part.DAILIES in taken:
        for hunt in offer.dailies:
            matches.append(hunt.match_id)
            if unplayed := transfer_queries.move_daily(connection, hunt, account_id):
                replaced[unplayed] = hunt.match_id
    if Part.GAMES in taken:
        transfer_queries.move_games(connection, guest_id, account_id)
        online += guest_games.move_finished(connection, tab)
    if Part.ENTRIES in taken:
        for entry in offer.entries:
            matches += transfer_queries.move_entry(connection, entry, guest_id, account_id)
            codes.append(entry.code)
    if Part.CONTESTS in taken:
        for contest in offer.contests:
            contest_queries.change(connection, contest.code, co_maker_id=account_id)
            codes.append(contest.code)
    tables = *map(topics.contest_table, codes), *map(topics.contest_news, codes)
    return replaced, [*online, *matches, *tables]
