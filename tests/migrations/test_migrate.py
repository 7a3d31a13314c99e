import json
import shutil
import sqlite3
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from random import Random

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import MetaData, text
from sqlmodel import SQLModel

from battleship_app.accounts import removed_names
from battleship_app.core.caller import Caller
from battleship_app.core.database.database import Database
from battleship_app.core.database.revision import MIGRATIONS
from battleship_app.core.settings import read_settings
from battleship_app.errors import CannotStart
from battleship_app.games.protocol import Seat
from battleship_app.games.records import EndReason, Hints
from battleship_app.migrations.migrate import migrate, prepare_storage
from tests.drivers.fleets import NORTH, SOUTH, after, cell_names, match_between, save
from tests.drivers.hunts import with_misses
from tests.drivers.server import ROOT
from tests.drivers.services import Services
from tests.drivers.social_feed import feed_of
from tests.migrations.sample_database import GUEST, SAVED, as_seen, log_in, services_in

pytestmark = pytest.mark.both_databases

FIRINGS, CONCEDED = ("single", "salvo", "streak"), EndReason.CONCEDED
BLANKS = {str: "", int: 0, float: 0, bool: False, datetime: datetime(2030, 1, 1, tzinfo=UTC)}


def test_the_migrations_make_the_tables(database):
    with database.reader.begin() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


@pytest.mark.parametrize("dialect", ["sqlite"])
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


def test_an_old_sqlite_is_refused_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")

    with pytest.raises(CannotStart, match=r"needs SQLite 3\.35 or newer.* has 3\.34\.1"):
        prepare_storage(read_settings({"BATTLESHIP_DATA_DIR": str(tmp_path)}))

    assert not (tmp_path / "battleship.sqlite3").exists()


def test_workers_may_start_together_in_an_oddly_named_folder(tmp_path):
    settings = read_settings({"BATTLESHIP_DATA_DIR": str(tmp_path / "100% café?")})

    with ThreadPoolExecutor() as workers:
        list(workers.map(prepare_storage, [settings] * 4))

    with closing(sqlite3.connect(settings.data_dir / "battleship.sqlite3")) as connection:
        assert connection.execute("SELECT count(*) FROM alembic_version").fetchone() == (1,)


async def test_games_saved_before_there_were_options_open_whole(tmp_path, clock, process_pool):
    with closing(sqlite3.connect(tmp_path / "battleship.sqlite3")) as connection:
        connection.executescript((SAVED / "0001.sql").read_text())
    settings = read_settings({"BATTLESHIP_DATA_DIR": str(tmp_path)})
    prepare_storage(settings)
    services = Services(settings, Database(settings.database_url), clock, Random(1), process_pool)
    tab = Caller("ann", "tab")

    turn = await anext(services.match_watch.watch_match(tab, "turn"))
    over = await services.matches.view(tab, "over")
    rematch = await services.matches.view(tab, over.rematch_id)
    resumed = await services.matches.show_boards(tab, "handover", 3)

    assert (turn.phase, turn.game.waters_of(Seat.ONE).afloat) == ("turn", NORTH)
    assert (over.ending.winner, len(over.log)) == (1, 31)
    assert (rematch.wins, rematch.to_act) == ((1, 0), 2)
    assert [move.notation for move in resumed.log] == ["A5", "A1", "H1"]
    assert resumed.game.waters_of(Seat.TWO).afloat == SOUTH
    assert (await services.matches.play(tab, "handover", 3, "A2")).step == 4


@pytest.mark.slow
@pytest.mark.sampled(every=7)
@pytest.mark.parametrize(
    "revision", sorted(file.name[:4] for file in MIGRATIONS.glob("versions/*.py"))[2:]
)
async def test_what_each_release_stored_opens_whole(tmp_path, revision):
    with closing(sqlite3.connect(tmp_path / "battleship.sqlite3")) as connection:
        connection.executescript((SAVED / f"{revision}.sql").read_text(encoding="utf-8"))
    record = json.loads((SAVED / f"{revision}.json").read_text())
    services = services_in(tmp_path)

    seen = await as_seen(services, record["games"])

    assert {name: seen[name] for name in record["seen"]} == record["seen"]
    was_hit = any("E5" in ship.split() for ship in seen["online over"]["ships"][4:])
    assert seen["record"][0] == [1, 1, 0, was_hit, 1]
    assert any("'online', practice=False, games=1, wins=1" in each for each in seen["results"][0])
    assert all(each.clock for each in (await anext(services.pending_games.watch(GUEST))).invites)
    assert (
        await services.matches.view(await log_in(services, "Bo"), record["games"]["online turn"])
    ).clock_runs
    found = await feed_of(services, await log_in(services, "Bo"), search="ANNCH")
    assert [each.username for each in found.found] == ["Ännchen"]
    phases = {record["seen"][name]["facts"][0] for name in record["games"]}
    assert phases == {"placing", "handover", "turn", "waiting", "over"}


def test_servers_may_start_together_on_postgresql_but_not_on_a_newer_one(postgres):
    url = postgres.new_database()
    start = f"from battleship_app.migrations.migrate import migrate; migrate({url!r})"

    servers = [subprocess.Popen([sys.executable, "-c", start]) for _ in range(2)]

    assert [server.wait() for server in servers] == [0, 0]
    with psycopg.connect(url) as connection:
        assert connection.execute("UPDATE alembic_version SET version_num = '9999'").rowcount == 1
    with pytest.raises(CannotStart, match="newer release"):
        migrate(url)


def test_a_wrong_password_gets_one_line_that_does_not_repeat_it(postgres):
    with pytest.raises(CannotStart, match="password authentication failed") as refusal:
        migrate(postgres.url("postgres").replace("cret", "cret-and-wrong"))

    assert "cret" not in str(refusal.value)
    assert "\n" not in str(refusal.value)


def adding_rows(db):
    """A function that adds a row to a table as it is now, with blanks for what is not given."""
    old = MetaData()
    old.reflect(db)

    def add(table, **columns):
        required = (each for each in old.tables[table].c if not each.nullable)
        blank = {each.name: BLANKS[each.type.python_type] for each in required}
        db.execute(old.tables[table].insert(), blank | columns)

    return add


def test_stored_emails_become_plain_unless_another_account_has_that_address(
    request, tmp_path, dialect
):
    url = f"sqlite:///{tmp_path / 'old.sqlite3'}"
    if dialect == "postgresql":
        url = request.getfixturevalue("postgres").new_database()
    migrate(url, "0016")
    database = Database(url)
    emails = [
        "O’neil@example.org",
        "\uff42o@example.org",
        "d’arcy@example.org",
        "d'arcy@example.org",
    ]
    with database.writer.begin() as db:
        add = adding_rows(db)
        for name, email in zip("abcd", emails, strict=True):
            key = unicodedata.normalize("NFKC", email).casefold()
            add("person", id=name)
            add(
                "account",
                person_id=name,
                username=name,
                username_key=name,
                email=email,
                email_key=key,
            )

    migrate(url)

    with database.reader.begin() as db:
        rows = db.execute(text("SELECT email, email_key FROM account ORDER BY person_id")).all()
    database.close()
    meant = ["O'neil@example.org", "bo@example.org", *emails[2:]]
    assert rows == [(email, email.lower()) for email in meant]


def test_a_name_that_was_removed_earlier_stays_refused(request, tmp_path, dialect):
    url = f"sqlite:///{tmp_path / 'old.sqlite3'}"
    if dialect == "postgresql":
        url = request.getfixturevalue("postgres").new_database()
    migrate(url, "0019")
    database = Database(url)
    with database.writer.begin() as db:
        add = adding_rows(db)
        add("person", id="ann")
        add("account", person_id="ann", username="Ann", removed_name="Rude")

    migrate(url)

    with database.reader.begin() as db:
        found = removed_names.bars_username(db, "", "RUDE"), removed_names.last_owner(db, "rude")
    database.close()
    assert found == (True, "ann")


def test_only_an_online_seat_of_that_name_becomes_a_deleted_player(request, tmp_path, dialect):
    url = f"sqlite:///{tmp_path / 'old.sqlite3'}"
    if dialect == "postgresql":
        url = request.getfixturevalue("postgres").new_database()
    migrate(url, "0007")
    database = Database(url)
    opponents = {"online": "bo", "hot-seat": "ann", "computer": None}
    with database.writer.begin() as db:
        add = adding_rows(db)
        for person in ("ann", "bo"):
            add("person", id=person)
        for match_id, opponent in opponents.items():
            add("match", id=match_id)
            add("seat", match_id=match_id, number=1, person_id="ann", name="Former player")
            add("seat", match_id=match_id, number=2, person_id=opponent, name="Bo")

    migrate(url)

    with database.reader.begin() as db:
        seats = db.execute(text("SELECT match_id, number, name FROM seat WHERE deleted")).all()
        kept = db.scalar(text("SELECT count(*) FROM seat WHERE name = 'Former player'"))
    database.close()
    assert (seats, kept) == ([("online", 1, "")], 2)


@pytest.mark.parametrize("first", Seat)
def test_stored_games_get_the_rows_of_a_record_that_new_ones_get(request, tmp_path, dialect, first):
    def played_out(match):
        rng, match = Random(1), match._replace(first=first).begun()
        targets = iter(with_misses(cell_names(*SOUTH), 8))
        while not match.ending:
            due = range(match.game.shots_due)
            own = match.to_act is Seat.ONE
            move = (
                " ".join(next(targets) for _ in due) if own else match.game.random_move(None, rng)
            )
            match = after(match, move)
        return match

    against = [match_between(NORTH, SOUTH, level="admiral", firing=each) for each in FIRINGS]
    games = [*map(played_out, against), played_out(match_between(NORTH, SOUTH))]
    games.append(against[0]._replace(id="hinted", hints=Hints.OFF).finish(Seat.TWO, CONCEDED))
    games.append(match_between(NORTH, SOUTH, opponent_id="bo").finish(None, EndReason.ABORTED))
    url = f"sqlite:///{tmp_path / 'old.sqlite3'}"
    if dialect == "postgresql":
        url = request.getfixturevalue("postgres").new_database()
    migrate(url)
    database = Database(url)
    rows = "SELECT match_id, person_id, rules, opponent, won, shots, {} FROM result ORDER BY 1"
    with database.writer.begin() as db:
        for match in games:
            save(db, match)
        written = db.execute(text(rows.format("practice"))).all()
        for undo in (
            "DROP TABLE result",
            "ALTER TABLE match DROP COLUMN account_id",
            "UPDATE alembic_version SET version_num = '0013'",
        ):
            db.execute(text(undo))

    migrate(url, "0014")

    with database.reader.begin() as db:
        assert db.execute(text(rows.format("hinted"))).all() == written
    database.close()
    assert sorted(row.shots or 0 for row in written) == [0, 24, 24, 24]


def test_old_head_starts_and_tiny_fleets_become_practice_and_old_odds_go(
    request, tmp_path, dialect
):
    url = f"sqlite:///{tmp_path / 'old.sqlite3'}"
    if dialect == "postgresql":
        url = request.getfixturevalue("postgres").new_database()
    migrate(url, "0016")
    database = Database(url)
    games = {
        "plain": ("tetris", {"headstart": 0}),
        "head start": ("tetris", {"headstart": 3}),
        "tiny": ("custom 8 x,xx.xx,xxxxx", {}),
        "own": ("custom 8 xx.xx,xxxxxx", {}),
    }
    with database.writer.begin() as db:
        add = adding_rows(db)
        add("person", id="ann")
        for number, (match_id, (rules, options)) in enumerate(games.items()):
            add("match", id=match_id, options=json.dumps(options))
            add("result", id=number, person_id="ann", match_id=match_id, rules=rules)
        for stage in ("shots", "fleets"):
            add("review", match_id="plain", stage=stage)

    migrate(url)

    with database.reader.begin() as db:
        practice = db.scalars(text("SELECT match_id FROM result WHERE practice ORDER BY id")).all()
        stages = db.scalars(text("SELECT stage FROM review")).all()
    database.close()
    assert (practice, stages) == (["head start", "tiny"], ["fleets"])


@pytest.mark.slow
def test_alembic_writes_the_next_migration_from_the_tables(tmp_path):
    shutil.copytree(ROOT / "battleship_app", tmp_path / "battleship_app")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    with (tmp_path / "battleship_app/social/tables.py").open("a") as tables:
        tables.write("    read_at: datetime | None = None\n    subject: str | None = None\n")
    versions = tmp_path / "battleship_app/migrations/versions"
    number = int(max(versions.glob("*.py")).name[:4]) + 1

    def alembic(*arguments):
        command = [sys.executable, "-m", "alembic", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert alembic("revision", "--autogenerate", "-m", "Read messages").returncode == 0

    written = (versions / f"{number:04}_read_messages.py").read_text()
    assert "sa.Column('read_at', sa.DateTime(timezone=True)" in written
    assert "sa.Column('subject', sa.String()" in written
    assert "No new upgrade operations" in alembic("check").stdout
    assert "migrates its own database" in alembic("upgrade", "head").stdout
