"""Accounts as other players see them, and their avatars. Banned accounts are left out."""

from collections.abc import Set
from typing import NamedTuple, TypedDict

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from battleship_app.accounts import account_queries
from battleship_app.accounts.account_queries import ACCOUNT
from battleship_app.accounts.tables import PictureRow
from battleship_app.core.database.tables import table
from battleship_app.core.settings import settings
from battleship_app.web.urls import player_url

PICTURE = table(PictureRow)
PUBLIC_PROFILES = select(ACCOUNT.c.person_id, ACCOUNT.c.username, ACCOUNT.c.picture).where(
    ~ACCOUNT.c.banned
)
# Built once: it runs for every online game's page.
_OF_PEOPLE = PUBLIC_PROFILES.where(ACCOUNT.c.person_id.in_(bindparam("people", expanding=True)))


class PublicProfile(NamedTuple):
    account_id: str
    username: str
    picture: str | None
    """The avatar's tag, which changes with the picture; None for the default avatar."""


class ProfileData(TypedDict):
    """A profile as a page draws it. `picture` is the avatar's address."""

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


def of(connection: Connection, people: Set[str]) -> dict[str, PublicProfile]:
    found = connection.execute(_OF_PEOPLE, {"people": list(people)})
    return {row.person_id: PublicProfile(*row) for row in found}


def named(connection: Connection, username_key: str) -> PublicProfile | None:
    row = connection.execute(PUBLIC_PROFILES.where(ACCOUNT.c.username_key == username_key)).first()
    return PublicProfile(*row) if row else None


def search(connection: Connection, part: str, but_for: str, most: int) -> list[PublicProfile]:
    """Accounts whose name contains `part`: those that begin with it first, then the shortest."""
    key = ACCOUNT.c.search_key
    found = (
        PUBLIC_PROFILES.where(key.contains(part, autoescape=True), ACCOUNT.c.person_id != but_for)
        .order_by(~key.startswith(part, autoescape=True), func.length(key), key)
        .limit(most)
    )
    return [PublicProfile(*row) for row in connection.execute(found)]


def picture(connection: Connection, account_id: str, tag: str) -> bytes | None:
    current = ACCOUNT.c.person_id == account_id, ACCOUNT.c.picture == tag, ~ACCOUNT.c.banned
    return connection.scalar(select(PICTURE.c.webp).join(ACCOUNT).where(*current))


def set_picture(connection: Connection, account_id: str, tag: str, webp: bytes) -> None:
    remove_picture(connection, account_id)
    connection.execute(insert(PICTURE), {"account_id": account_id, "webp": webp})
    account_queries.change(connection, account_id, picture=tag)


def remove_picture(connection: Connection, account_id: str) -> None:
    connection.execute(delete(PICTURE).filter_by(account_id=account_id))
    account_queries.change(connection, account_id, picture=None)
