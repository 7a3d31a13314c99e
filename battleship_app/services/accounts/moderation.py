"""What the site's host can do to an account. `name` is its username or its email."""

from sqlalchemy import Connection

from battleship_app.errors import Refusal
from battleship_app.services.accounts.avatars import Avatars
from battleship_app.services.accounts.credentials import checked_username, login_key
from battleship_app.services.accounts.profiles import Profiles
from battleship_app.services.accounts.reset_mail import LINK_LIFETIME
from battleship_app.services.runtime.clock import Clock
from battleship_app.services.tokens import new_token, token_hash
from battleship_app.storage import accounts, matches
from battleship_app.storage.database import Database
from battleship_app.storage.tables.people import AccountRow


class Moderation:
    def __init__(
        self, database: Database, profiles: Profiles, avatars: Avatars, clock: Clock
    ) -> None:
        self._database = database
        self._profiles = profiles
        self._avatars = avatars
        self._clock = clock

    async def ban(self, name: str) -> None:
        account_id = (await self._find(name)).person_id

        def save(connection: Connection) -> None:
            accounts.change(connection, account_id, banned=True)
            accounts.clear(connection, account_id, *accounts.ACCESS_TABLES)

        await self._database.write(save)
        await self._profiles.leave_online_play(account_id)

    async def unban(self, name: str) -> None:
        account_id = (await self._find(name)).person_id
        await self._database.write(lambda db: accounts.change(db, account_id, banned=False))

    async def rename(self, name: str, new_name: str) -> None:
        """Renames the account, in its past games too, since the old name may be offensive."""
        account, columns = await self._find(name), checked_username(new_name)
        await self._profiles.change(account, columns)
        await self._database.write(
            lambda db: matches.rename_seats(db, account.person_id, columns["username"])
        )

    async def remove_picture(self, name: str) -> None:
        await self._avatars.remove((await self._find(name)).person_id)

    async def reset_token(self, name: str) -> str:
        account, token = await self._find(name), new_token()
        if account.banned:
            raise Refusal(f"{account.username} is banned, so no link would work. Unban them first.")
        link = token_hash(token), account.person_id, self._clock.now() + LINK_LIFETIME
        await self._database.write(lambda db: accounts.add_token(db, accounts.RESET_LINK, *link))
        return token

    async def _find(self, name: str) -> AccountRow:
        if account := await self._database.read(lambda db: accounts.find(db, **login_key(name))):
            return account
        raise Refusal(f"No account has the username or email {name!r}.")
