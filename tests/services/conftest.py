import pytest
from argon2 import PasswordHasher, profiles

from battleship_app.services.accounts import passwords
from battleship_app.services.caller import Caller
from battleship_app.services.tokens import token_hash
from tests.drivers.accounts import PASSWORD


@pytest.fixture(autouse=True)
def _light_hashes(monkeypatch):
    """Real Argon2id at its lowest cost. The route tests run the server's own."""
    monkeypatch.setattr(passwords, "_ARGON2ID", PasswordHasher.from_parameters(profiles.CHEAPEST))


@pytest.fixture
def sign_up(services):
    """A new account, as a tab whose client token is its session's id."""

    async def tab_of(name):
        key = await services.accounts.register(name, f"{name}@example.org", PASSWORD, "address")
        account = await services.sessions.account(token_hash(key))
        return Caller(f"{name}'s browser", token_hash(key), "", account.person_id, account.username)

    return tab_of


@pytest.fixture
async def three(sign_up):
    return [await sign_up(name) for name in ("Ann", "Bo", "Cy")]
