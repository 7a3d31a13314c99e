"""Names the queues, and says whether a place in one can be listed, or paired."""

from datetime import datetime, timedelta

from battleship_app.core import topics
from battleship_app.core.presence import Presence
from battleship_app.games.catalogue import RULEBOOKS
from battleship_app.games.protocol import Options
from battleship_app.online.queue.ticket_queries import Place

PLACE_KEPT = timedelta(hours=1)


def queue_of(kind: str, options: Options) -> str:
    return queue_named(kind, RULEBOOKS[kind].ladder(options))


def queue_named(kind: str, ladder: str) -> str:
    return f"queue {kind} {ladder}"


def kind_and_ladder(queue: str) -> tuple[str, str]:
    _, kind, ladder = queue.split(" ", 2)
    return kind, ladder


def is_held(place: Place, presence: Presence, now: datetime) -> bool:
    """Whether its holder is on the queue's page, or has kept the place and is on any page."""
    holder = place.player.account_id
    if holder in presence.people(place.queue):
        return True
    return place.is_kept(now) and bool(presence.people(topics.online_room(holder)))


def is_there(place: Place, presence: Presence, now: datetime) -> bool:
    """Whether its holder is looking at a queue's page, and so can be paired. Others are called."""
    holder = place.player.account_id
    is_valid = holder in presence.people(place.queue) or place.is_kept(now)
    return is_valid and holder in presence.people(topics.READY_IN_QUEUES)
