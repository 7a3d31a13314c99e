import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from battleship_app.core.database.data_folder import database_name, remember_database, serving
from battleship_app.core.settings import read_settings
from battleship_app.errors import CannotStart
from battleship_app.migrations.migrate import prepare_storage

POSTGRESQL = {"BATTLESHIP_DATABASE_URL": "postgres://ann:secret@127.0.0.1/games"}
IMAGE = {"BATTLESHIP_PLATFORM_SETTINGS": "on"}


def settings_in(folder, more=None):
    return read_settings({"BATTLESHIP_DATA_DIR": str(folder)} | (more or {}))


def test_on_sqlite_a_second_server_must_wait_for_the_first_to_stop(tmp_path):
    with serving(settings_in(tmp_path)), pytest.raises(CannotStart, match="Another server"):
        serving(settings_in(tmp_path)).__enter__()

    with serving(settings_in(tmp_path)):
        assert len([*tmp_path.glob("*.servers/*.alone")]) == 1


def test_servers_share_postgresql_and_the_last_still_keeps_a_copy_out(tmp_path):
    with serving(settings_in(tmp_path, POSTGRESQL)):
        with serving(settings_in(tmp_path, POSTGRESQL)):
            pass
        with pytest.raises(CannotStart):
            serving(settings_in(tmp_path, POSTGRESQL), alone=True).__enter__()


@pytest.mark.parametrize("has_stale_file", [False, True])
@pytest.mark.parametrize("without", [{}, IMAGE | {"DATABASE_URL": " "}])
def test_a_folder_that_had_postgresql_does_not_go_back_unasked(tmp_path, without, has_stale_file):
    if has_stale_file:
        prepare_storage(settings_in(tmp_path))
    remember_database(settings_in(tmp_path, POSTGRESQL))

    with pytest.raises(CannotStart, match=r"are in PostgreSQL at 127\.0\.0\.1/games") as refusal:
        settings_in(tmp_path, without)

    assert not any(b"secret" in file.read_bytes() for file in tmp_path.iterdir())
    name, _, url = str(refusal.value).rpartition(" set ")[2].removesuffix(".").partition("=")
    prepare_storage(asked := settings_in(tmp_path, without | {name: url}))
    remember_database(asked)
    assert settings_in(tmp_path, without).database_url == url


def test_a_folder_that_had_postgresql_before_there_was_a_record_does_not_go_back(tmp_path):
    (tmp_path / "postgresql.servers").mkdir()
    given = {"BATTLESHIP_DATA_DIR": str(tmp_path)} | IMAGE

    with pytest.raises(CannotStart, match="games are in PostgreSQL"):
        read_settings(given)
    url = read_settings(given | {"DATABASE_URL": "postgres://127.0.0.1/games"}).database_url
    assert url == "postgresql://127.0.0.1/games"


def test_after_a_copy_a_platforms_database_is_used_at_whatever_address(tmp_path):
    prepare_storage(settings_in(tmp_path))
    remember_database(settings_in(tmp_path, POSTGRESQL))

    chosen = settings_in(tmp_path, IMAGE | {"DATABASE_URL": "postgres://moved/games"})

    assert chosen.database_url == "postgresql://moved/games"


@pytest.mark.parametrize("without", [{}, IMAGE | {"DATABASE_URL": "postgres://db/games"}])
def test_another_sqlite_file_is_remembered_too(tmp_path, without):
    remember_database(settings_in(tmp_path, {"BATTLESHIP_DATABASE_URL": "sqlite:////srv/games"}))

    with pytest.raises(CannotStart, match="are in /srv/games"):
        settings_in(tmp_path, without)


def test_a_folder_with_its_own_database_can_be_moved(tmp_path):
    prepare_storage(settings_in(tmp_path / "old"))
    remember_database(settings_in(tmp_path / "old"))

    moved = (tmp_path / "old").rename(tmp_path / "new")

    assert settings_in(moved).database_url == f"sqlite:///{moved}/battleship.sqlite3"


@pytest.mark.parametrize("was_open_to_all", [False, True])
def test_the_database_and_its_log_are_private_in_a_folder_that_is_not(tmp_path, was_open_to_all):
    tmp_path.chmod(0o755)
    prepare_storage(settings_in(tmp_path))

    with closing(sqlite3.connect(tmp_path / "battleship.sqlite3")) as connection:
        connection.execute("CREATE TABLE written (id)")
        files = [*tmp_path.glob("battleship.sqlite3*")]
        if was_open_to_all:
            for file in files:
                file.chmod(0o644)
            prepare_storage(settings_in(tmp_path))

        assert [file.stat().st_mode & 0o777 for file in files] == [0o600] * 3


@pytest.fixture
def unprivileged_folder():
    """Permissions do not stop root, so root becomes another user for the test."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)
    finally:
        os.seteuid(user)


def test_a_lock_that_cannot_be_opened_is_named(unprivileged_folder):
    (lock := unprivileged_folder / "migration.lock").touch(mode=0o444)

    with pytest.raises(CannotStart) as refusal:
        prepare_storage(settings_in(unprivileged_folder))

    assert str(refusal.value).startswith(f"{lock} cannot be written to (Permission denied)")


@pytest.mark.parametrize(
    ("where", "advice"),
    [
        ({}, "set BATTLESHIP_DATA_DIR"),
        (IMAGE, "chown"),
        ({"RAILWAY_ENVIRONMENT_NAME": "production"}, "set RAILWAY_RUN_UID=0"),
    ],
)
def test_an_unwritable_folder_gets_the_advice_that_works_there(unprivileged_folder, where, advice):
    (volume := unprivileged_folder / "volume").mkdir(mode=0o555)

    with pytest.raises(CannotStart, match=advice):
        prepare_storage(settings_in(volume, where | POSTGRESQL))


def test_another_data_folder_does_not_get_at_the_same_file(tmp_path):
    same_file = {"BATTLESHIP_DATABASE_URL": f"sqlite:///{tmp_path}/battleship.sqlite3"}

    with serving(settings_in(tmp_path)), pytest.raises(CannotStart, match="Another server"):
        serving(settings_in(tmp_path / "other", same_file)).__enter__()


def test_the_file_is_left_whole_even_if_a_worker_died(tmp_path):
    file = tmp_path / "battleship.sqlite3"
    statements = "PRAGMA journal_mode = WAL; CREATE TABLE game AS SELECT 'saved'"
    worker = f"(db := sqlite3.connect(sys.argv[1])).executescript({statements!r}); os._exit(0)"

    with serving(settings_in(tmp_path)):
        subprocess.run([sys.executable, "-c", f"import os, sqlite3, sys; {worker}", file])
        assert (tmp_path / "battleship.sqlite3-wal").stat().st_size > 0

    assert [each for each in tmp_path.iterdir() if each.is_file()] == [file]
    with closing(sqlite3.connect(shutil.copy(file, tmp_path / "copy"))) as copy:
        assert copy.execute("SELECT * FROM game").fetchall() == [("saved",)]


@pytest.mark.parametrize(
    "url",
    [
        "postgres://ann:secret@db:5433/games",
        "postgres://ann:a?secret#@db:5433/games",
        "postgres://db:5433/games?password=secret",
    ],
)
def test_the_database_is_named_without_its_password(tmp_path, url):
    settings = settings_in(tmp_path, {"BATTLESHIP_DATABASE_URL": url})

    assert database_name(settings) == "PostgreSQL at db:5433/games"
