import pytest

from battleship_app.core.settings import check_for_serving, read_settings
from battleship_app.errors import CannotStart

POSTGRESQL = {"BATTLESHIP_DATABASE_URL": "postgres://db/games"}


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    """The real one's data folder may remember a database."""
    monkeypatch.setattr("battleship_app.core.settings.CHECKOUT", tmp_path)
    return tmp_path


def test_a_checkout_keeps_its_games_in_a_dot_folder(checkout):
    assert read_settings({}).database_url == f"sqlite:///{checkout}/.data/battleship.sqlite3"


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


@pytest.mark.parametrize("name", ["BATTLESHIP_REDIS_URL", "REDIS_URL"])
@pytest.mark.parametrize("url", ["rediss://:secret@cache:6380/2", "not a URL"])
def test_redis_settings_change_nothing(name, url):
    image = POSTGRESQL | {"BATTLESHIP_PLATFORM_SETTINGS": "on"}

    assert read_settings(image | {name: url}) == read_settings(image)


def test_there_is_one_worker_unless_more_are_asked_for_on_postgresql(capsys):
    four = {"BATTLESHIP_WORKERS": "4"}

    chosen = [read_settings(given) for given in ({}, POSTGRESQL, POSTGRESQL | four, four)]
    for each in chosen:
        check_for_serving(each)

    assert [each.workers for each in chosen] == [1, 1, 4, 1]
    (said,) = capsys.readouterr().err.splitlines()
    assert "BATTLESHIP_WORKERS is 4, but SQLite has one worker" in said


def test_mail_needs_an_address_for_its_links():
    smtp = {"BATTLESHIP_SMTP_URL": "smtp://localhost"}

    with pytest.raises(CannotStart, match="needs BATTLESHIP_PUBLIC_URL"):
        check_for_serving(read_settings(smtp))
    check_for_serving(read_settings(smtp | {"BATTLESHIP_PUBLIC_URL": "https://example.org"}))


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
        ("BATTLESHIP_WORKERS", "65"),
        ("BATTLESHIP_PLATFORM_SETTINGS", "yes"),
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


@pytest.mark.parametrize(
    ("character", "escape"), [("#", "%23"), ("?", "%3F"), ("/", "%2F"), ("[", "%5B")]
)
def test_a_character_that_would_end_a_password_early_is_named(character, escape):
    # The digits alone would pass for a port, and the user for a host.
    name, url = "BATTLESHIP_SMTP_URL", "smtp://ann:123{}secret@host"

    with pytest.raises(CannotStart) as refusal:
        read_settings({name: url.format(character)})

    assert str(refusal.value) == (
        f"{name} has a {character} in its user or password: write it as {escape}."
    )
    assert read_settings({name: url.format(escape)}).smtp_url == url.format(escape)


def test_a_url_that_can_be_read_only_one_way_needs_no_escapes():
    url = "smtps://ann@example.org:100%p@ss@[::1]:465/"

    assert read_settings({"BATTLESHIP_SMTP_URL": url}).smtp_url == url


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
