"""The rows of the list of waiting players."""

from typing import TypedDict

from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.presenters.urls import queue_url
from battleship_app.services.online.queue import kind_and_ladder
from battleship_app.services.online.queued_players import QueuedPlayer
from battleship_app.storage.public_profile import ProfileData, profile_data


class QueuedRow(TypedDict):
    profile: ProfileData
    terms: str
    url: str


def queue_address(queue: str) -> str:
    kind, ladder = kind_and_ladder(queue)
    return queue_url({"game": kind} | ({"rules": ladder} if ladder != kind else {}))


def queued_row(queued: QueuedPlayer, server: str) -> QueuedRow:
    kind, ladder = kind_and_ladder(queued.queue)
    title = PRESENTERS[kind].ladders.get(ladder, ladder)
    return QueuedRow(
        profile=profile_data(queued.player, server),
        terms=f"{title} · rated{' · will be called' * queued.is_elsewhere}",
        url=queue_address(queued.queue),
    )
