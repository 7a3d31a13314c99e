"""Stores, finds and removes uploaded avatars, and draws the default one."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from sqlalchemy import Connection

from battleship_app.accounts import profile_queries
from battleship_app.accounts.avatars.in_subprocess import DECODERS, make_avatar_in_process
from battleship_app.accounts.profiles import Profiles, run_steps
from battleship_app.accounts.public_names import require_unmuted
from battleship_app.core.caller import SignedOut
from battleship_app.core.fair_queue import Client, FairQueue
from battleship_app.core.runtime import Runtime, Service
from battleship_app.errors import Refusal

UPLOADS_AT_ONCE = 6
"""Each is in memory from its first byte until it has been decoded."""
UPLOADS_PER_ADDRESS = 2
MOST_UPLOADS_QUEUED = 60

# The parts of a default avatar, which is a made-up signal flag.
_COLOURS = ("#f0c05a", "#5cb3ff", "#f5483f", "#6fe0a8", "#eaf1f8", "#c79bff", "#ff9d5c")
_BACKGROUNDS = ("#17446f", "#4a202c", "#1d4d43", "#3a2d66", "#3b4a5c")
_PATTERNS = (
    "M0 0h6v12H0z",
    "M0 0h12L0 12z",
    "M0 0h6v6H0zM6 6h6v6H6z",
    "M0 0h12v3H0zM0 9h12v3H0z",
    "M0 0l6 6-6 6zM12 0L6 6l6 6z",
    "M0 12l6-5 6 5zM0 0h12v2H0z",
)
_EMBLEMS = (
    "M6 3l3 3-3 3-3-3z",
    "M4 4h4v4H4z",
    "M5 3h2v2h2v2H7v2H5V7H3V5h2z",
    "M6 3.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
    "M6 3l3 5H3z",
)


class Avatars(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._profiles = runtime.service(Profiles)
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
        return await self._database.read(lambda db: profile_queries.picture(db, account_id, tag))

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
        def save(connection: Connection) -> list[str]:
            if webp is None:
                profile_queries.remove_picture(connection, account_id)
            elif profile_queries.of(connection, {account_id}):
                require_unmuted(connection, account_id, self._clock.now(), "change your picture")
                tag = hashlib.sha256(webp).hexdigest()[:16]
                profile_queries.set_picture(connection, account_id, tag, webp)
            else:
                raise SignedOut
            return run_steps(self._profiles.on_change, connection, account_id)

        self._bus.publish(*await self._database.write(save))


def default_avatar(account_id: str) -> str:
    """An SVG that depends only on the account's id."""
    digest = hashlib.sha256(account_id.encode()).digest()
    background = _BACKGROUNDS[digest[0] % len(_BACKGROUNDS)]
    pattern = _PATTERNS[digest[1] % len(_PATTERNS)]
    emblem = _EMBLEMS[digest[2] % len(_EMBLEMS)]
    colour = _COLOURS[digest[3] % len(_COLOURS)]
    others = [each for each in _COLOURS if each != colour]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 12 12" width="256" height="256">'
        f'<path d="M0 0h12v12H0z" fill="{background}"/><path d="{pattern}" fill="{colour}"/>'
        f'<path d="{emblem}" fill="{others[digest[-1] % len(others)]}" stroke="{background}"'
        ' stroke-width=".5"/></svg>'
    )
