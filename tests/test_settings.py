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
        ("BATTLESHIP_SMTP_URL", "smtp://ann:secret\udca3@mail.example.org"),
        ("BATTLESHIP_SMTP_CA_FILE", "no such file.pem"),
        ("BATTLESHIP_SMTP_CA_FILE", __file__),
        ("BATTLESHIP_MAIL_FROM", "games@example.org\nBcc: all@example.org"),
        ("BATTLESHIP_EVENTS_PER_SECOND", "0"),
        ("BATTLESHIP_NEW_GAMES_PER_MINUTE", "many"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_no_password_is_repeated(name, value):
    with pytest.raises(CannotStart, match=name) as refusal:
        read_settings({name: value})

    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("scheme", ["redis", "smtp"])
@pytest.mark.parametrize(
    ("character", "escape"), [("#", "%23"), ("?", "%3F"), ("/", "%2F"), ("[", "%5B")]
)
def test_a_character_that_would_end_a_password_early_is_named(scheme, character, escape):
    # The digits alone would pass for a port, and the user for a host.
    name, url = f"BATTLESHIP_{scheme.upper()}_URL", f"{scheme}://ann:123{{}}secret@host"

    with pytest.raises(CannotStart) as refusal:
        read_settings({name: url.format(character)})

    assert str(refusal.value) == (
        f"{name} has a {character} in its user or password: write it as {escape}."
    )
    assert getattr(read_settings({name: url.format(escape)}), f"{scheme}_url") == url.format(escape)


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("redis_url", "redis://cache:6379?password=p@ss"),
        ("redis_url", "unix://:secret@/run/redis.sock?db=1"),
        ("smtp_url", "smtps://ann@example.org:100%p@ss@[::1]:465/"),
    ],
)
def test_a_url_that_can_be_read_only_one_way_needs_no_escapes(name, url):
    assert getattr(read_settings({f"BATTLESHIP_{name.upper()}": url}), name) == url


PLATFORM = {"DATABASE_URL": "postgres://u:secret@db/games", "REDIS_URL": "redis://cache"}
IMAGE = {"BATTLESHIP_PLATFORM_SETTINGS": "on"}


def test_the_image_uses_a_platforms_database_and_redis(tmp_path):
    chosen = read_settings(PLATFORM | IMAGE | {"BATTLESHIP_DATA_DIR": str(tmp_path)})

    assert (chosen.database_url, chosen.redis_url) == (
        "postgresql://u:secret@db/games",
        "redis://cache",
    )
    assert (chosen.warnings, chosen.workers <= 2) == ((), True)
    with pytest.raises(CannotStart, match=r"^DATABASE_URL must"):
        read_settings(IMAGE | {"DATABASE_URL": "mysql://db", "BATTLESHIP_DATA_DIR": str(tmp_path)})


@pytest.mark.parametrize(
    ("more", "has_file", "warning"),
    [
        ({}, False, "loses every game"),
        ({}, True, "the games stay in"),
        (IMAGE, True, "the games stay in"),
        (
            IMAGE | {"BATTLESHIP_DATABASE_URL": "sqlite:///own"},
            False,
            "BATTLESHIP_DATABASE_URL is set",
        ),
    ],
)
def test_a_database_url_that_is_not_used_gets_a_warning(tmp_path, more, has_file, warning):
    if has_file:
        (tmp_path / "battleship.sqlite3").touch()

    chosen = read_settings(PLATFORM | more | {"BATTLESHIP_DATA_DIR": str(tmp_path)})

    assert chosen.database_url.startswith("sqlite")
    assert warning in chosen.warnings[0]
    assert "secret" not in repr(chosen)


def test_the_image_warns_of_games_that_would_be_lost_with_it():
    assert "No volume" in read_settings(IMAGE | {"BATTLESHIP_DATA_DIR": "/no-volume"}).warnings[0]


def test_a_schools_settings_and_the_port():
    given = {"REGISTRATION": " Closed", "CHAT": "OFF", "PICTURES": "off", "PORT": "8080"}
    chosen = read_settings({f"BATTLESHIP_{name}": value for name, value in given.items()})

    assert (
        chosen.registration_is_open,
        chosen.chat_is_on,
        chosen.pictures_are_on,
        chosen.port,
    ) == (False, False, False, 8080)
    for name in given:
        with pytest.raises(CannotStart, match=f"BATTLESHIP_{name} must"):
            read_settings({f"BATTLESHIP_{name}": "65536"})
