import json
import sqlite3
import subprocess
from contextlib import closing
from random import Random

import pytest

from battleship_app.core.database.data_folder import serving
from battleship_app.core.database.database import Database
from battleship_app.core.settings import read_settings
from battleship_app.errors import CannotStart
from battleship_app.migrations.migrate import migrate
from tests.drivers.clock import InlineProcessPool, SetClock
from tests.drivers.server import BIN, clean_environment
from tests.drivers.services import Services
from tests.migrations.sample_database import SAVED, as_seen, log_in

pytestmark = pytest.mark.slow  # the command takes seconds to start


@pytest.fixture
def site(tmp_path):
    """The settings of a site with something of everything."""
    with closing(sqlite3.connect(tmp_path / "battleship.sqlite3")) as connection:
        connection.executescript(max(SAVED.glob("*.sql")).read_text(encoding="utf-8"))
    return {"BATTLESHIP_DATA_DIR": str(tmp_path)}


def copy(site, url):
    command = [BIN / "battleship", "copy-database", url]
    return subprocess.run(command, env=clean_environment(**site), capture_output=True, text=True)


def change(site, statement):
    with closing(sqlite3.connect(f"{site['BATTLESHIP_DATA_DIR']}/battleship.sqlite3")) as db, db:
        db.execute(statement)


async def test_players_see_the_same_on_postgresql_and_can_go_on(site, postgres):
    saved, url = json.loads(max(SAVED.glob("*.json")).read_text()), postgres.new_database()

    done, again = copy(site, url), copy(site, url)

    assert "match the original" in done.stdout, done.stderr
    assert (again.returncode, "is not empty" in again.stderr) == (1, True)
    settings = read_settings(site | {"BATTLESHIP_DATABASE_URL": url})
    services = Services(settings, Database(url), SetClock(), Random(1), InlineProcessPool())
    assert await as_seen(services, saved["games"]) == saved["seen"]
    ann, bo = await log_in(services, "Ännchen"), await log_in(services, "Bo")
    await services.direct_messages.send(ann, bo.account_id, "It takes the next id.")
    await services.close()


def test_the_copy_is_private_and_the_old_file_is_not_used_unasked(site, tmp_path):
    target = tmp_path / "target.sqlite3"

    assert copy(site, f"sqlite:///{target}").returncode == 0

    assert target.stat().st_mode & 0o777 == 0o600
    with pytest.raises(CannotStart, match=f"games are in {target}"):
        read_settings(site)


def test_a_copy_that_fails_names_the_table_and_leaves_the_target_empty(site, postgres):
    url = postgres.new_database()
    change(site, "UPDATE letter SET text = 'a' || char(0) || 'b'")

    failed = copy(site, url)
    change(site, "UPDATE letter SET text = 'mended'")

    assert failed.stderr.startswith("Error: The table letter could not be copied")
    assert copy(site, url).returncode == 0


def test_a_copy_that_does_not_read_back_is_refused(site, tmp_path):
    migrate(url := f"sqlite:///{tmp_path}/target.sqlite3")
    with closing(sqlite3.connect(tmp_path / "target.sqlite3")) as target:
        target.execute(
            "CREATE TRIGGER t AFTER INSERT ON letter BEGIN UPDATE letter SET text = ''; END"
        )

    assert "letter did not read back" in copy(site, url).stderr


def test_it_refuses_a_running_server_a_strangers_table_and_a_bad_url(site, tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.sqlite3")) as shop:
        shop.execute("CREATE TABLE orders (id)")
    with serving(read_settings(site)):
        assert "stop it first" in copy(site, f"sqlite:///{tmp_path}/new.sqlite3").stderr

    assert "see its table orders" in copy(site, f"sqlite:///{tmp_path}/shop.sqlite3").stderr
    assert copy(site, "mysql://user:secret@host/db").stderr.startswith("Error: URL must look like")
