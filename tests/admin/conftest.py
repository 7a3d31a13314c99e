from dataclasses import replace
from random import Random

import pytest

from tests.drivers.services import Services


@pytest.fixture
async def host(services, sign_up):
    tab = await sign_up("Host")
    await services.moderation.set_admin("host", True)
    return tab


@pytest.fixture
def with_settings(game_settings, database, clock, process_pool):
    return lambda **changed: Services(
        replace(game_settings, **changed), database, clock, Random(1), process_pool
    )
