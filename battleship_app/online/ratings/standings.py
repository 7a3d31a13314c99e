"""Each player's page, and the leaderboard."""

import math
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.accounts import profile_queries
from battleship_app.accounts.profile_queries import PublicProfile
from battleship_app.accounts.public_names import PublicNames
from battleship_app.core.addresses import without_last_punctuation
from battleship_app.core.caller import Caller
from battleship_app.core.name_keys import compared_as
from battleship_app.core.runtime import Runtime, Service
from battleship_app.errors import Refusal
from battleship_app.games.catalogue import RULEBOOKS
from battleship_app.games.records import Rating
from battleship_app.online.ratings import rating_queries
from battleship_app.online.ratings import standing_queries as stored
from battleship_app.online.ratings.rating_queries import Standing
from battleship_app.online.ratings.ratings import GAMES_TO_BE_RANKED
from battleship_app.online.ratings.standing_queries import PastGame, Totals
from battleship_app.social import friend_queries

GAMES_A_PAGE = 10
GAMES_CHARTED = 500
LEADERS = 50


class NoSuchPlayer(Refusal):
    def __init__(self) -> None:
        super().__init__("Nobody has that name. They may have changed it, or left.")


class PlayerPage(NamedTuple):
    profile: PublicProfile
    is_friend: bool
    ratings: dict[str, tuple[Rating, int]]
    course: dict[str, list[tuple[datetime, float]]]
    """For each ladder: the rating before the first game charted, and after each."""
    totals: Totals
    games: list[PastGame]
    page: int
    pages: int


class Ladder(NamedTuple):
    leaders: list[Standing]
    own: Standing | None


class Standings(Service):
    """On a closed site, each method raises MembersOnly for a guest."""

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._names = runtime.service(PublicNames)

    async def player_page(self, tab: Caller, username: str, page: int) -> PlayerPage:
        """A page number past the end gives the last page. Raises NoSuchPlayer."""
        self._names.require_may_see(tab)

        def read(connection: Connection) -> PlayerPage:
            # A name may end in punctuation, but so may the sentence that its link was in.
            bare = without_last_punctuation(username)
            names = dict.fromkeys([username, username[: len(bare) + 1], bare])
            profiles = (profile_queries.named(connection, compared_as(name)) for name in names)
            if not (profile := next(filter(None, profiles), None)):
                raise NoSuchPlayer
            player = profile.account_id
            totals = stored.totals(connection, player)
            pages = max(1, math.ceil(totals.games / GAMES_A_PAGE))
            shown = min(max(page, 1), pages)
            games = stored.latest(connection, player, (shown - 1) * GAMES_A_PAGE, GAMES_A_PAGE)
            course = _course(stored.latest(connection, player, 0, GAMES_CHARTED))
            rated = rating_queries.of(connection, player)
            is_friend = friend_queries.are_friends(connection, tab.account_id, player)
            return PlayerPage(profile, is_friend, rated, course, totals, games, shown, pages)

        return await self._database.read(read)

    async def has_leaders(self, tab: Caller) -> bool:
        self._names.require_may_see(tab)
        return await self._database.read(
            lambda db: rating_queries.has_leaders(db, GAMES_TO_BE_RANKED)
        )

    async def leaderboard(self, tab: Caller, ladders: Iterable[str]) -> dict[str, Ladder]:
        self._names.require_may_see(tab)

        def read(connection: Connection) -> dict[str, Ladder]:
            return {
                name: Ladder(
                    rating_queries.leaders(connection, name, LEADERS, GAMES_TO_BE_RANKED),
                    rating_queries.standing(connection, name, tab.account_id, GAMES_TO_BE_RANKED),
                )
                for name in ladders
            }

        return await self._database.read(read)


def _course(games: list[PastGame]) -> dict[str, list[tuple[datetime, float]]]:
    course: dict[str, list[tuple[datetime, float]]] = {}
    for game in reversed(games):
        before, after = game.ratings
        if before and after:
            ladder = RULEBOOKS[game.kind].ladder(game.options)
            points = course.setdefault(ladder, [(game.played_at, before.points)])
            points.append((game.played_at, after.points))
    return course
