"""Stores, serves and removes uploaded avatars."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from sqlalchemy import Connection

from battleship_app.errors import Refusal
from battleship_app.services.accounts.avatar_subprocess import DECODERS, make_avatar_in_process
from battleship_app.services.caller import SignedOut
from battleship_app.services.runtime import topics
from battleship_app.services.runtime.fair_queue import Client, FairQueue
from battleship_app.services.runtime.runtime import Runtime, Service
from battleship_app.storage import friends, public_profile

UPLOADS_AT_ONCE, UPLOADS_PER_ADDRESS = 6, 2
"""Each is in memory from its first byte until it has been decoded."""
MOST_UPLOADS_QUEUED = 60


class Avatars(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._uploads = FairQueue(
            "pictures",
            slots=UPLOADS_AT_ONCE,
            most_queued=MOST_UPLOADS_QUEUED,
            slots_per_address=UPLOADS_PER_ADDRESS,
            slots_per_person=1,
        )
        self._decoders = FairQueue(
            "pictures", slots=DECODERS, most_queued=UPLOADS_AT_ONCE, slots_per_address=1
        )
        self._threads = ThreadPoolExecutor(DECODERS, "avatar")

    async def find(self, account_id: str, tag: str) -> bytes | None:
        if not self._settings.pictures_are_on:
            return None
        return await self._database.read(lambda db: public_profile.picture(db, account_id, tag))

    async def change(
        self, account_id: str, file: bytes | Callable[[], Awaitable[bytes]], address: str = ""
    ) -> None:
        """Raises a Refusal for a bad file, and then the old avatar stays.

        `file` may be a function that receives it, which is called only in this client's turn.
        """
        if not self._settings.pictures_are_on:
            raise Refusal("The host has switched pictures off on this site.")
        client = Client(address, account_id)

        async def receive_and_decode() -> bytes:
            body = await file() if callable(file) else file
            return await self._decoders.run(client, partial(self._decode, body))

        self._limits.pictures.spend(account_id)
        await self._save(account_id, await self._uploads.run(client, receive_and_decode))

    async def remove(self, account_id: str) -> None:
        await self._save(account_id, None)

    async def _decode(self, file: bytes) -> bytes:
        return await asyncio.wrap_future(self._threads.submit(make_avatar_in_process, file))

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
