import pytest

from battleship_app.computer.battleship import analyst
from tests.drivers.hunts import fire_all, hidden_cells, with_misses


@pytest.fixture(autouse=True)
def _few_playouts(monkeypatch):
    monkeypatch.setattr(analyst, "PLAYOUTS", 2)


@pytest.fixture
async def services(new_worker, database):
    yield new_worker()
    await database.settle()


@pytest.fixture
def sink(services, database):
    async def sink_after(tab, match_id, misses=0):
        cells = with_misses(hidden_cells(database, match_id), misses)
        return await fire_all(services, tab, match_id, cells)

    return sink_after
