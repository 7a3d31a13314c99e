"""A player's name, page and avatar address, ready to draw."""

from typing import TypedDict

from battleship_app.presenters.urls import player_url
from battleship_app.settings import settings
from battleship_app.storage.public_profile import PublicProfile


class ProfileData(TypedDict):
    id: str
    name: str
    url: str
    picture: str


def no_profile() -> ProfileData:
    return ProfileData(id="", name="", url="", picture="")


def profile_data(profile: PublicProfile, server: str) -> ProfileData:
    account_id, name, tag = profile
    file = f"{account_id}-{tag}.webp" if tag and settings().pictures_are_on else f"{account_id}.svg"
    return ProfileData(
        id=account_id, name=name, url=player_url(name), picture=f"{server}/pictures/{file}"
    )
