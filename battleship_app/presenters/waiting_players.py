"""The rows of the list of waiting players."""

from typing import TypedDict

from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.presenters.public_profile import ProfileData, profile_data
from battleship_app.presenters.urls import queue_url
from battleship_app.services.online.queue import kind_and_ladder
from battleship_app.services.online.waiting_players import WaitingPlayer


class WaitingRow(TypedDict):
    face: ProfileData
    terms: str
    url: str


def queue_address(queue: str) -> str:
    kind, ladder = kind_and_ladder(queue)
    return queue_url({"game": kind} | ({"rules": ladder} if ladder != kind else {}))


def waiting_row(waiting: WaitingPlayer, server: str) -> WaitingRow:
    kind, ladder = kind_and_ladder(waiting.queue)
    title = PRESENTERS[kind].ladders.get(ladder, ladder)
    return WaitingRow(
        face=profile_data(waiting.player, server),
        terms=f"{title} · rated{' · will be called' * waiting.is_elsewhere}",
        url=queue_address(waiting.queue),
    )
