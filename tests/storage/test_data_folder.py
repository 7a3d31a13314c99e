import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from battleship_app.settings import CannotStart, read_settings
from battleship_app.storage.data_folder import database_name, serving

ALONE, WITH_REDIS = {}, {"BATTLESHIP_REDIS_URL": "redis://127.0.0.1"}
POSTGRESQL = {"BATTLESHIP_DATABASE_URL": "postgres://127.0.0.1/games"}


def settings_in(folder, more=ALONE):
    return read_settings({"BATTLESHIP_DATA_DIR": str(folder)} | more)


@pytest.mark.parametrize(
    ("first", "second"),
    [(ALONE, ALONE), (ALONE, WITH_REDIS), (WITH_REDIS, ALONE), (POSTGRESQL, POSTGRESQL)],
)
def test_a_second_server_must_wait_for_the_first_to_stop(tmp_path, first, second):
    with serving(settings_in(tmp_path, first)), pytest.raises(CannotStart, match="Another server"):
        serving(settings_in(tmp_path, second)).__enter__()

    with serving(settings_in(tmp_path, second)):
        assert len([*tmp_path.glob("*.servers/*.alone"), *tmp_path.glob("*.servers/*.shares")]) == 1


def test_servers_with_redis_share_and_the_last_still_keeps_others_out(tmp_path):
    with serving(settings_in(tmp_path, WITH_REDIS)):
        with serving(settings_in(tmp_path, WITH_REDIS)):
            pass
        with pytest.raises(CannotStart):
            serving(settings_in(tmp_path)).__enter__()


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
