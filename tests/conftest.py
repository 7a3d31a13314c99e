from random import Random

import pytest
from hypothesis import HealthCheck, settings

from battleship_app.services.running import Services
from battleship_app.settings import read_settings
from battleship_app.storage.database import Database
from battleship_app.storage.migrate import prepare_storage
from tests.drivers.clock import SetClock, ThinkerOnTheSpot
from tests.drivers.server import Server

pytest.register_assert_rewrite("tests.drivers.looks", "tests.drivers.model")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture
def clock():
    return SetClock()


@pytest.fixture
def game_settings(tmp_path):
    chosen = read_settings({"BATTLESHIP_DATA_DIR": str(tmp_path)})
    prepare_storage(chosen)
    return chosen


@pytest.fixture
def database(game_settings):
    opened = Database(game_settings.database_url, patience=0)
    yield opened
    opened.close()


@pytest.fixture
def wait(clock, database):
    return lambda seconds: clock.pass_time(seconds, database)


@pytest.fixture
def thinker():
    return ThinkerOnTheSpot()


@pytest.fixture
def new_worker(game_settings, database, clock, thinker):
    """Services that share nothing but the database, as after a restart."""
    return lambda: Services(game_settings, database, clock, Random(1), thinker)


@pytest.fixture
def services(new_worker):
    return new_worker()


@pytest.fixture(scope="session")
def _running_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), BATTLESHIP_COMPUTER_PAUSE_MS="100") as running:
        yield running


@pytest.fixture
def server(_running_server):
    """The production build. Whatever a test does to it, it must not log a traceback."""
    logged = len(_running_server.log.read_text())
    yield _running_server
    assert "Traceback" not in _running_server.log.read_text()[logged:]
