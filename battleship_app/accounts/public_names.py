"""Who may write a message, who may type a name that others read, and who may see such names.

With chat off a name would be a way to write to someone, so it is drawn from a word list.
A mute locks names for the same reason.
With registration closed, the players' names are for those who have logged in.
"""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from itertools import product

from sqlalchemy import Connection

from battleship_app.accounts import account_queries, removed_names
from battleship_app.accounts.tables import AccountRow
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

    async def why_locked(self, account_id: str) -> str:
        """Why this account may not type a name, or "" if it may. A guest's id is empty."""
        account = None
        if account_id:
            account = await self._database.read(
                lambda db: account_queries.find(db, person_id=account_id)
            )
        if not (self._settings.chat_is_on or (account and account.admin)):
            return "On this site, only the host can change a name."
        return _mute_notice(account, self._clock.now(), "change a name")

    async def may_type(self, account_id: str) -> bool:
        return not await self.why_locked(account_id)

    async def require_may_type(self, account_id: str) -> None:
        if reason := await self.why_locked(account_id):
            raise Refusal(reason)

    async def nickname_is_locked(self, tab: Caller) -> bool:
        """Whether this is a guest whose nickname the host has lately removed."""
        return not tab.account_id and await self._database.read(
            lambda db: removed_names.nickname_is_locked(db, tab.person_id, self._clock.now())
        )

    def draw_nickname(self, taken: Iterable[str] = ()) -> str:
        """One is always free, since there are more nicknames than a contest has places."""
        spellings = set(map(spelling, taken))
        return self._rng.choice([each for each in NICKNAMES if each.casefold() not in spellings])

    def draw_contest_name(self) -> str:
        return self._rng.choice(CONTEST_NAMES)


def require_unmuted(
    connection: Connection, account_id: str, now: datetime, to: str = "write"
) -> None:
    if notice := _mute_notice(account_queries.find(connection, person_id=account_id), now, to):
        raise Refusal(notice)


def _mute_notice(account: AccountRow | None, now: datetime, to: str) -> str:
    """Empty unless the account is muted. `to` is what it has to wait to do."""
    if account and account.muted_until and account.muted_until > now:
        wait = wait_in_words(account.muted_until - now)
        return f"The host has muted you. You can {to} again in {wait}."
    return ""
