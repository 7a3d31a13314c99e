import psutil
import pytest

from battleship_app.settings import CannotStart, read_settings
from tests.drivers.server import ROOT


def test_a_checkout_keeps_its_games_in_a_dot_folder():
    assert read_settings({}).database_url == f"sqlite:///{ROOT / '.data' / 'battleship.sqlite3'}"


def test_blank_values_count_as_unset():
    blank = {"BATTLESHIP_DATA_DIR": "", "BATTLESHIP_PUBLIC_URL": " \r\n"}

    assert read_settings(blank) == read_settings({})


def test_a_public_url_may_be_spelt_loosely():
    settings = read_settings({"BATTLESHIP_PUBLIC_URL": " HTTPS://Example.org/ "})

    assert settings.public_url == "https://example.org"


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "PostgreSQL+psycopg2"])
def test_postgresql_may_be_named_as_any_host_does(scheme):
    rest = "://ann:p%40ss@db:5432/games?sslmode=require"

    settings = read_settings({"BATTLESHIP_DATABASE_URL": scheme + rest})

    assert settings.database_url == f"postgresql{rest}"
    assert "p%40ss" not in repr(settings)


def test_with_redis_there_is_a_worker_for_each_core():
    settings = read_settings({"BATTLESHIP_REDIS_URL": "rediss://:secret@cache:6380/2"})

    assert (read_settings({}).workers, settings.workers) == (
        1,
        len(psutil.Process().cpu_affinity()),
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BATTLESHIP_PUBLIC_URL", "example.org"),
        ("BATTLESHIP_PUBLIC_URL", "https://example.org/game"),
        ("BATTLESHIP_PUBLIC_URL", "https://example.org:99999"),
        ("BATTLESHIP_PUBLIC_URL", "http://["),
        ("BATTLESHIP_DATABASE_URL", "mysql://ann:secret@db/games"),
        ("BATTLESHIP_DATABASE_URL", "sqlite:///:memory:"),
        ("BATTLESHIP_DATABASE_URL", "postgres://ann:top@secret@db/games"),
        ("BATTLESHIP_DATABASE_URL", "postgres://ann:secret/s@db/games"),
        ("BATTLESHIP_DATABASE_URL", "postgres://ann:100%secret@db/games"),
        ("BATTLESHIP_REDIS_URL", "secret@cache:6379"),
        ("BATTLESHIP_REDIS_URL", "redis://:secret@cache:port"),
        ("BATTLESHIP_REDIS_URL", "redis://:secret@cache?socket_timeout=long"),
        ("BATTLESHIP_WORKERS", "2"),
        ("BATTLESHIP_TRUSTED_PROXIES", "*"),
        ("BATTLESHIP_SMTP_URL", "ann:secret@mail.example.org"),
        ("BATTLESHIP_SMTP_URL", "smtp://ann:secret@mail.example.org:port"),
        ("BATTLESHIP_MAIL_FROM", "games@example.org\nBcc: all@example.org"),
        ("BATTLESHIP_EVENTS_PER_SECOND", "0"),
        ("BATTLESHIP_NEW_GAMES_PER_MINUTE", "many"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_no_password_is_repeated(name, value):
    with pytest.raises(CannotStart, match=name) as refusal:
        read_settings({name: value})

    assert "secret" not in str(refusal.value)
