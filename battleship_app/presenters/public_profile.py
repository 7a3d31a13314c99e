"""A player's name and picture, ready to draw."""

from typing import TypedDict

from battleship_app.presenters.urls import player_url
from battleship_app.storage.public_profile import Portrait


class Face(TypedDict):
    id: str
    name: str
    url: str
    picture: str


def no_face() -> Face:
    return Face(id="", name="", url="", picture="")


def face(portrait: Portrait, server: str) -> Face:
    account_id, name, tag = portrait
    file = f"{account_id}-{tag}.webp" if tag else f"{account_id}.svg"
    return Face(id=account_id, name=name, url=player_url(name), picture=f"{server}/pictures/{file}")
