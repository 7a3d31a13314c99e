"""The panel, the search and the leaderboard on a crowded site."""

import statistics
import time
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from sqlalchemy import Connection, event, insert

from battleship_app.accounts.account_queries import ACCOUNT
from battleship_app.core.caller import Caller
from battleship_app.core.database.tables import PERSON
from battleship_app.online.ratings.rating_queries import RATING
from battleship_app.play.wording.catalogue import LADDERS
from battleship_app.social import friend_queries
from battleship_app.social.feed import FeedSubscription, Focus
from battleship_app.social.feed_text import FeedPresenter
from benchmarks.move_cost import services_in
from tests.drivers.services import Services

ACCOUNTS, FRIENDS = 10_000, 200
ROUNDS = 50
ME = Caller("guest", "tab", "", "0", "Player 0")


async def social_costs(folder: Path) -> dict[str, tuple[float, int]]:
    """For each: the median in milliseconds, and the most queries."""
    services, database = services_in(folder)
    with database.writer.begin() as connection:
        _fill(connection)
    queries: list[object] = []
    event.listen(database.reader, "before_cursor_execute", lambda *_: queries.append(1))
    looks: dict[str, Callable[[], Awaitable[object]]] = {
        "panel": lambda: _open_panel(services, ""),
        "search": lambda: _open_panel(services, "ay"),  # which every name holds
        "leaderboard": lambda: services.standings.leaderboard(ME, LADDERS),
    }
    costs = {}
    for name, look in looks.items():
        times, counts = [], []
        for _ in range(ROUNDS):
            queries.clear()
            began = time.perf_counter()
            await look()
            times.append(1000 * (time.perf_counter() - began))
            counts.append(len(queries))
        costs[name] = statistics.median(times), max(counts)
    return costs


async def _open_panel(services: Services, search: str) -> object:
    subscription = FeedSubscription()
    subscription.set_focus(Focus("social", search))
    async with aclosing(services.social_feed.watch(ME, subscription)) as feeds:
        panels = FeedPresenter(await anext(feeds), "")
        return panels.friends(), panels.contacts()


def _fill(connection: Connection) -> None:
    """Everyone has a rating on every ladder, and the viewer is ranked last."""
    rng, now, ids = Random(0), datetime.now(UTC), list(map(str, range(ACCOUNTS)))
    texts = "username", "username_key", "search_key", "email", "email_key", "password_hash"
    connection.execute(insert(PERSON), [{"id": each, "created_at": now} for each in ids])
    connection.execute(
        insert(ACCOUNT),
        [
            dict.fromkeys(texts, f"player {each}") | {"person_id": each, "created_at": now}
            for each in ids
        ],
    )
    connection.execute(
        insert(RATING),
        [
            {"account_id": each, "ladder": ladder, "points": points, "doubt": 90, "games": games}
            for each in ids
            for ladder in LADDERS
            for points in [0 if each == ME.account_id else rng.gauss(1500, 200)]
            for games in [40 if each == ME.account_id else rng.randint(1, 40)]
        ],
    )
    for friend in rng.sample(ids[1:], FRIENDS):
        friend_queries.add(connection, ME.account_id, friend)
