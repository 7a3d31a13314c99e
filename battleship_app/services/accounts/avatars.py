"""Stores, serves and removes uploaded avatars."""

import asyncio
import hashlib
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import Connection

from battleship_app.services.accounts.avatar_processing import make_avatar
from battleship_app.services.caller import SignedOut
from battleship_app.services.runtime import topics
from battleship_app.services.runtime.bus import Bus
from battleship_app.services.runtime.rate_limit import Limits
from battleship_app.storage import friends, public_profile
from battleship_app.storage.database import Database


class Avatars:
    def __init__(self, database: Database, bus: Bus, limits: Limits) -> None:
        self._database = database
        self._bus = bus
        self._limits = limits
        # One at a time: the largest takes some 400 MB while it is open.
        self._decoder = ThreadPoolExecutor(1, "avatar")

    async def find(self, account_id: str, tag: str) -> bytes | None:
        return await self._database.read(lambda db: public_profile.picture(db, account_id, tag))

    async def change(self, account_id: str, file: bytes) -> None:
        """Raises a Refusal for a bad file, and then the old avatar stays."""
        await self._limits.pictures.spend(account_id)
        await self._save(
            account_id, await asyncio.wrap_future(self._decoder.submit(make_avatar, file))
        )

    async def remove(self, account_id: str) -> None:
        await self._save(account_id, None)

    async def _save(self, account_id: str, webp: bytes | None) -> None:
        def save(connection: Connection) -> set[str]:
            if webp is None:
                public_profile.remove_picture(connection, account_id)
            elif public_profile.of(connection, {account_id}):
                tag = hashlib.sha256(webp).hexdigest()[:16]
                public_profile.set_picture(connection, account_id, tag, webp)
            else:
                raise SignedOut
            return friends.contacts_of(connection, account_id)

        self._bus.publish(*map(topics.social, await self._database.write(save)))
