import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlmodel import SQLModel

from battleship_app.games.protocol import Seat
from battleship_app.services.running import Services
from battleship_app.services.tabs import Tab
from battleship_app.settings import CannotStart, read_settings
from battleship_app.storage.database import Database
from battleship_app.storage.migrate import prepare_storage
from tests.drivers.fleets import NORTH, SOUTH


def test_the_migrations_make_the_tables(database):
    with database.reader.begin() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


def test_a_database_from_a_newer_release_is_refused_and_left_alone(game_settings):
    file = game_settings.data_dir / "battleship.sqlite3"
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = file.read_bytes()

    with pytest.raises(CannotStart, match="newer release"):
        prepare_storage(game_settings)

    assert file.read_bytes() == before


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    file = tmp_path / "battleship.sqlite3"
    file.write_text("Dear diary, " * 100)

    with pytest.raises(CannotStart, match="not a database"):
        prepare_storage(read_settings({"BATTLESHIP_DATA_DIR": str(tmp_path)}))

    assert file.read_text() == "Dear diary, " * 100


def test_workers_may_start_together_in_an_oddly_named_folder(tmp_path):
    settings = read_settings({"BATTLESHIP_DATA_DIR": str(tmp_path / "100% café?")})

    with ThreadPoolExecutor() as workers:
        list(workers.map(prepare_storage, [settings] * 4))

    with closing(sqlite3.connect(settings.data_dir / "battleship.sqlite3")) as connection:
        assert connection.execute("SELECT count(*) FROM alembic_version").fetchone() == (1,)


async def test_games_saved_before_there_were_options_open_whole(tmp_path, clock, thinker):
    with closing(sqlite3.connect(tmp_path / "battleship.sqlite3")) as connection:
        connection.executescript((Path(__file__).with_name("saved") / "0001.sql").read_text())
    settings = read_settings({"BATTLESHIP_DATA_DIR": str(tmp_path)})
    prepare_storage(settings)
    services = Services(settings, Database(settings.database_url), clock, Random(1), thinker)
    tab = Tab("ann", "tab")

    turn = await anext(services.screens.watch_match(tab, "turn"))
    over = await services.matches.view(tab, "over")
    rematch = await services.matches.view(tab, over.rematch_id)
    resumed = await services.matches.show_boards(tab, "handover", 3)

    assert (turn.phase, turn.game.waters_of(Seat.ONE).afloat) == ("turn", NORTH)
    assert (over.ending.winner, len(over.log)) == (1, 31)
    assert (rematch.wins, rematch.to_act) == ((1, 0), 2)
    assert [move.notation for move in resumed.log] == ["A5", "A1", "H1"]
    assert resumed.game.waters_of(Seat.TWO).afloat == SOUTH
    assert (await services.matches.play(tab, "handover", 3, "A2")).step == 4
