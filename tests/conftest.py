import gc
import shutil
import signal
from collections import defaultdict
from random import Random

import pytest
from argon2 import PasswordHasher, profiles
from hypothesis import HealthCheck, settings

from battleship_app.accounts import passwords
from battleship_app.core.caller import Caller
from battleship_app.core.settings import read_settings
from battleship_app.core.tokens import token_hash
from battleship_app.migrations.migrate import migrate
from tests.drivers.accounts import PASSWORD
from tests.drivers.clock import InlineProcessPool, SetClock
from tests.drivers.databases import WatchedDatabase, empty
from tests.drivers.open_page import Page
from tests.drivers.programs import Postgres, Program
from tests.drivers.server import UNLIMITED, Server
from tests.drivers.services import Services
from tests.drivers.shared_server import SharedServer
from tests.drivers.workers import Workers

pytest.register_assert_rewrite("tests.drivers.page_checks", "tests.drivers.model")

# A shell starts background jobs with Ctrl-C ignored, and the programs under test would inherit it.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


_SERVER_FIXTURES = {"browser", "server", "postgres"}


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        on_postgresql = parameters.get("dialect") == "postgresql"
        if on_postgresql or _SERVER_FIXTURES & {*item.fixturenames}:
            item.add_marker("slow")
        if on_postgresql and not _database_matters(item):
            item.add_marker("release")
    _leave_other_cases_to_release(items)


def _leave_other_cases_to_release(items):
    cases = defaultdict(list)
    for item in items:
        if item.get_closest_marker("sampled") and not item.get_closest_marker("release"):
            cases[item.function].append(item)
    for of_one_test in cases.values():
        every = of_one_test[0].get_closest_marker("sampled").kwargs.get("every", len(of_one_test))
        for number, item in enumerate(of_one_test):
            if number % every:
                item.add_marker("release")


def _database_matters(item):
    names_its_dialect = any("dialect" in mark.args[0] for mark in item.iter_markers("parametrize"))
    return names_its_dialect or item.get_closest_marker("both_databases")


def pytest_collection_finish():
    gc.freeze()  # or each full collection would go through all that was imported


@pytest.fixture(autouse=True)
def _only_slow_tests_start_servers(request, monkeypatch):
    if not request.node.get_closest_marker("slow"):
        for program in (Server, Program):
            monkeypatch.setattr(program, "start", lambda _: pytest.fail("Mark this test slow."))


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture
def clock():
    return SetClock()


@pytest.fixture(scope="session")
def postgres():
    with Postgres(durable=False) as running:
        yield running


@pytest.fixture(scope="session")
def _migrated_sqlite(tmp_path_factory):
    file = tmp_path_factory.mktemp("sqlite") / "battleship.sqlite3"
    migrate(f"sqlite:///{file}")
    return file


@pytest.fixture(scope="session")
def _migrated_postgresql(postgres):
    migrate(url := postgres.new_database())
    return url


@pytest.fixture(params=["sqlite", "postgresql"])
def dialect(request):
    return request.param


@pytest.fixture
def game_settings(request, tmp_path, dialect):
    """Every test that needs a database runs on both."""
    migrated = request.getfixturevalue(f"_migrated_{dialect}")
    if dialect == "sqlite":
        migrated = f"sqlite:///{shutil.copy(migrated, tmp_path)}"
    return read_settings(
        {"BATTLESHIP_DATA_DIR": str(tmp_path), "BATTLESHIP_DATABASE_URL": migrated}
    )


@pytest.fixture
def database(game_settings, dialect):
    # Workers here share one writer, so nothing but a test's own lock is ever in its way.
    # The deadline is in real time, and a busy machine would miss the usual one.
    opened = WatchedDatabase(game_settings.database_url, lock_timeout=0.1, deadline=120)
    if dialect == "postgresql":
        empty(opened)
    yield opened
    opened.close()


@pytest.fixture
def wait(clock, database):
    return lambda seconds: clock.pass_time(seconds, database)


@pytest.fixture
def process_pool():
    return InlineProcessPool()


@pytest.fixture
def new_worker(game_settings, database, clock, process_pool, _light_hashes):
    """Services that share nothing but the database, as after a restart."""
    return lambda: Services(game_settings, database, clock, Random(1), process_pool)


@pytest.fixture
def services(new_worker):
    return new_worker()


@pytest.fixture
async def workers(new_worker, database, clock):
    workers = Workers(new_worker, database, clock)
    yield workers
    for worker in list(workers.running):
        await workers.stop(worker)


@pytest.fixture(scope="session")
def _running_server(tmp_path_factory):
    hurried = {"BATTLESHIP_COMPUTER_PAUSE_MS": "100"} | UNLIMITED
    with SharedServer(tmp_path_factory.mktemp("server"), **hurried) as running:
        yield running


@pytest.fixture
def server(_running_server):
    """The production build. Whatever a test does to it, it must not log a traceback."""
    _running_server.sql("DELETE FROM ticket")  # a kept place outlasts its test's tabs
    logged = len(_running_server.log.read_text())
    yield _running_server
    assert "Traceback" not in _running_server.log.read_text()[logged:]


@pytest.fixture
def _light_hashes(monkeypatch):
    """Real Argon2id at its lowest cost. The route tests run the server's own."""
    monkeypatch.setattr(passwords, "_ARGON2ID", PasswordHasher.from_parameters(profiles.CHEAPEST))


@pytest.fixture
def sign_up(services):
    """A new account, as a tab whose client token is its session's id."""

    async def tab_of(name):
        key = await services.accounts.register(name, f"{name}@example.org", PASSWORD, "address")
        account = await services.sessions.account(token_hash(key))
        return Caller(
            f"{name}'s browser",
            token_hash(key),
            "",
            account.person_id,
            account.username,
            session_id=token_hash(key),
        )

    return tab_of


@pytest.fixture
async def three(sign_up):
    return [await sign_up(name) for name in ("Ann", "Bo", "Cy")]


@pytest.fixture
async def opened(wait):
    pages = []

    async def open_page(watcher):
        pages.append(Page(watcher))
        await wait(0)
        return pages[-1]

    yield open_page
    for page in pages:
        await page.close()
