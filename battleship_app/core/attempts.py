"""Limits that guard a secret. They are rows, so they hold across workers and restarts."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from battleship_app.core.caller import Caller
from battleship_app.core.clock import Clock
from battleship_app.core.database.batches import delete_batch
from battleship_app.core.database.database import Database
from battleship_app.core.database.tables import AttemptRow, table
from battleship_app.core.rate_limit import TooFast
from battleship_app.core.settings import Settings
from battleship_app.core.tokens import new_id, token_hash

ATTEMPT = table(AttemptRow)


class AttemptLimit(NamedTuple):
    """Allows `most` attempts for each key in any window of length `period`."""

    what: str
    most: int
    period: timedelta


Keys = Mapping[AttemptLimit, str]
"""The limits that one attempt counts against, and its key in each."""


class Attempts:
    """docs/limits.md says what each limit is counted by."""

    def __init__(self, settings: Settings, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        minute, hour = timedelta(minutes=1), timedelta(hours=1)
        self.wrong_passwords = AttemptLimit(
            "wrong passwords", settings.wrong_passwords, 10 * minute
        )
        self.guessing_browsers = AttemptLimit(
            "wrong passwords from your network", settings.wrong_passwords, 10 * minute
        )
        self.wrong_passwords_by_account = AttemptLimit(
            "wrong passwords for this account", 100, hour
        )
        self.wrong_codes = AttemptLimit("wrong codes", 10, minute)
        self.wrong_codes_by_address = AttemptLimit(
            "wrong codes from your network", 600, 10 * minute
        )
        self.wrong_codes_on_site = AttemptLimit("wrong codes on this site", 6_000, 10 * minute)
        self.reset_mails = AttemptLimit("reset mails", settings.reset_mails_per_hour, hour)

    def wrong_code_keys(self, tab: Caller) -> Keys:
        """A guesser can change cookie and address, so the whole site has a limit too."""
        return {
            self.wrong_codes: tab.person_id,
            self.wrong_codes_by_address: tab.address,
            self.wrong_codes_on_site: "",
        }

    async def require_room(self, keys: Keys) -> None:
        """Raises TooFast. It counts nothing."""
        await self._database.read(lambda db: self._require_room(db, keys))

    async def count(self, keys: Keys, if_first: Keys | None = None) -> list[str]:
        """Counts one attempt against all its limits, and returns its rows' ids. Raises TooFast.

        The limits in `if_first` must have room too, but count it only if one of `keys` has no
        attempt yet.
        """
        all_keys = {**keys, **(if_first or {})}

        def save(connection: Connection) -> list[str]:
            self._require_room(connection, all_keys)
            now = self._clock.now()
            is_repeat = if_first and all(
                _full_until(connection, _hashed(limit, key), 1, now) for limit, key in keys.items()
            )
            rows = [
                AttemptRow(id=new_id(), key=_hashed(limit, key), expires_at=now + limit.period)
                for limit, key in (keys if is_repeat else all_keys).items()
            ]
            for row in rows:
                connection.execute(insert(ATTEMPT), row.model_dump())
            return [row.id for row in rows]

        await self.require_room(all_keys)  # so that a flood of refusals never takes the write lock
        return await self._database.write(save)

    async def refund(self, ids: list[str]) -> None:
        await self._database.write(
            lambda db: db.execute(delete(ATTEMPT).where(ATTEMPT.c.id.in_(ids)))
        )

    def _require_room(self, connection: Connection, keys: Keys) -> None:
        now = self._clock.now()
        for limit, key in keys.items():
            if until := _full_until(connection, _hashed(limit, key), limit.most, now):
                raise TooFast(limit.what, until - now)


def sweep_attempts(connection: Connection, now: datetime) -> bool:
    return delete_batch(connection, ATTEMPT, ATTEMPT.c.expires_at <= now)


def _full_until(connection: Connection, key: str, most: int, now: datetime) -> datetime | None:
    """When there is room for another attempt, or None if there is room now."""
    counted = select(ATTEMPT.c.expires_at).where(ATTEMPT.c.key == key, ATTEMPT.c.expires_at > now)
    newest_first = counted.order_by(ATTEMPT.c.expires_at.desc())
    return connection.scalar(newest_first.offset(most - 1).limit(1))


def _hashed(limit: AttemptLimit, key: str) -> str:
    return token_hash(f"{limit.what}: {key}")
