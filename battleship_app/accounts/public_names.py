"""Who may write a message, who may type a name that others read, and who may see such names.

With chat off a name would be a way to write to someone, so it is drawn from a word list.
With registration closed, the players' names are for those who have logged in.
"""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from itertools import product

from sqlalchemy import Connection

from battleship_app.accounts import account_queries
from battleship_app.core.caller import Caller
from battleship_app.core.name_keys import spelling
from battleship_app.core.rate_limit import wait_in_words
from battleship_app.core.runtime import Service
from battleship_app.errors import Refusal
from battleship_app.games.match import Match, Mode

# No word is about looks or cleverness, and no animal is a common insult.
_QUALITIES = (
    *("Amber", "Bold", "Brave", "Breezy", "Calm", "Cheerful", "Cosmic", "Daring"),
    *("Eager", "Friendly", "Gentle", "Golden", "Happy", "Jolly", "Keen", "Kind"),
    *("Lively", "Loyal", "Lucky", "Merry", "Mighty", "Nimble", "Noble", "Polar"),
    *("Quick", "Silver", "Speedy", "Starry", "Steady", "Sunny", "Swift", "Trusty"),
)
_ANIMALS = (
    *("Badger", "Bison", "Cheetah", "Condor", "Dolphin", "Dragon", "Eagle", "Falcon"),
    *("Finch", "Gecko", "Hawk", "Heron", "Jaguar", "Koala", "Lion", "Lobster"),
    *("Lynx", "Marlin", "Narwhal", "Octopus", "Orca", "Osprey", "Otter", "Owl"),
    *("Pelican", "Penguin", "Puffin", "Robin", "Seahorse", "Starfish", "Tiger", "Turtle"),
)
_PLACES = (
    *("Anchor", "Bay", "Beacon", "Cape", "Compass", "Coral", "Harbour", "Horizon"),
    *("Island", "Lagoon", "Lighthouse", "Ocean", "Pearl", "Reef", "Tide", "Wave"),
)
_EVENTS = "Challenge", "Chase", "Cup", "Hunt", "Quest", "Race", "Trophy", "Voyage"

NICKNAMES = tuple(map(" ".join, product(_QUALITIES, _ANIMALS)))
CONTEST_NAMES = tuple(map(" ".join, product(_PLACES, _EVENTS)))


class MembersOnly(Refusal):
    def __init__(self) -> None:
        super().__init__("Log in to see this site’s players.")


class ChatIsOff(Refusal):
    def __init__(self) -> None:
        super().__init__("The host has switched chat off on this site.")


class PublicNames(Service):
    def require_may_see(self, tab: Caller) -> None:
        """Raises MembersOnly."""
        if not (self._settings.registration_is_open or tab.account_id):
            raise MembersOnly

    def for_onlooker(self, tab: Caller, match: Match) -> Match:
        """A finished match for someone who did not play in it. Raises MembersOnly."""
        if match.mode is Mode.ONLINE:
            self.require_may_see(tab)
        elif match.mode is not Mode.HUNT and not self._settings.chat_is_on:
            # A local game's names are typed freely, so they could carry a message.
            one, two = (replace(player, name="") for player in match.players)
            return match._replace(name="", players=(one, two))
        return match

    async def may_type(self, account_id: str) -> bool:
        """With chat off, only an admin may. A guest's `account_id` is empty."""
        if self._settings.chat_is_on:
            return True
        if not account_id:
            return False
        account = await self._database.read(
            lambda db: account_queries.find(db, person_id=account_id)
        )
        return bool(account and account.admin)

    async def require_may_type(self, account_id: str) -> None:
        if not await self.may_type(account_id):
            raise Refusal("On this site, only the host can change a name.")

    def draw_nickname(self, taken: Iterable[str] = ()) -> str:
        """One is always free, since there are more nicknames than a contest has places."""
        spellings = set(map(spelling, taken))
        return self._rng.choice([each for each in NICKNAMES if each.casefold() not in spellings])

    def draw_contest_name(self) -> str:
        return self._rng.choice(CONTEST_NAMES)


def require_unmuted(connection: Connection, account_id: str, now: datetime) -> None:
    account = account_queries.find(connection, person_id=account_id)
    if account and account.muted_until and account.muted_until > now:
        wait = wait_in_words(account.muted_until - now)
        raise Refusal(f"The host has muted you. You can write again in {wait}.")
