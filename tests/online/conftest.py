import pytest


@pytest.fixture
def come(services, opened, wait):
    async def to_the_game(tab, match_id, there=True):
        page = await opened(services.seating.watch(tab, match_id))
        services.seating.set_there(tab, match_id, there)
        await wait(0)
        return page

    return to_the_game
