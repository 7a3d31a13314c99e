"""Every setting, read from the environment and checked in one place."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

PACKAGE = Path(__file__).resolve().parent
CHECKOUT = PACKAGE.parent if (PACKAGE.parent / "rxconfig.py").is_file() else None

_DOMAIN = r"[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*"


class CannotStart(Exception):
    """Something that the host has to mend. The message is one line and says what."""


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: str
    public_url: str | None
    events_per_second: int
    new_games_per_minute: int
    computer_pause_ms: int
    smtp_url: str | None = field(repr=False)
    mail_from: str
    wrong_passwords: int
    forms_per_minute: int
    registrations_per_hour: int
    reset_mails_per_hour: int


@cache
def settings() -> Settings:
    return read_settings(os.environ)


def read_settings(environ: Mapping[str, str]) -> Settings:
    """Raises CannotStart, naming the variable at fault. A blank value counts as unset."""
    given = {name: value.strip() for name, value in environ.items() if value.strip()}
    data_dir = _data_dir(given.get("BATTLESHIP_DATA_DIR"))
    public_url = _public_url(given.get("BATTLESHIP_PUBLIC_URL"))
    return Settings(
        data_dir=data_dir,
        database_url=_database_url(given.get("BATTLESHIP_DATABASE_URL"), data_dir),
        public_url=public_url,
        events_per_second=_count(given, "BATTLESHIP_EVENTS_PER_SECOND", 60),
        new_games_per_minute=_count(given, "BATTLESHIP_NEW_GAMES_PER_MINUTE", 60),
        computer_pause_ms=_count(given, "BATTLESHIP_COMPUTER_PAUSE_MS", 800),
        smtp_url=_smtp_url(given.get("BATTLESHIP_SMTP_URL")),
        mail_from=_mail_from(given.get("BATTLESHIP_MAIL_FROM"), public_url),
        wrong_passwords=_count(given, "BATTLESHIP_WRONG_PASSWORDS", 10),
        forms_per_minute=_count(given, "BATTLESHIP_FORMS_PER_MINUTE", 600),
        registrations_per_hour=_count(given, "BATTLESHIP_REGISTRATIONS_PER_HOUR", 200),
        reset_mails_per_hour=_count(given, "BATTLESHIP_RESET_MAILS_PER_HOUR", 5),
    )


def _data_dir(given: str | None) -> Path:
    if given:
        return Path(given).expanduser().resolve()
    # A dot folder, or Reflex would hot-reload on every write to the database.
    return CHECKOUT / ".data" if CHECKOUT else platformdirs.user_data_path("battleship", False)


def _database_url(given: str | None, data_dir: Path) -> str:
    if given is None:
        return f"sqlite:///{data_dir / 'battleship.sqlite3'}"
    path = given.removeprefix("sqlite:///")
    if path in (given, "", ":memory:"):
        # The value is not repeated: a database URL may hold a password.
        raise CannotStart(
            "BATTLESHIP_DATABASE_URL must name an SQLite file, like sqlite:///games.sqlite3."
        )
    return f"sqlite:///{Path(path).expanduser().resolve()}"


def _public_url(given: str | None) -> str | None:
    if given is None:
        return None
    try:
        url = urlsplit(given)
        sound = url.scheme in ("http", "https") and url.hostname and url.port != 0
        if sound and url.path in ("", "/") and not (url.query or url.fragment or url.username):
            return f"{url.scheme}://{url.netloc.lower()}"
    except ValueError:
        pass
    raise CannotStart(
        f"BATTLESHIP_PUBLIC_URL must be an address like https://example.org, not {given!r}."
    )


def _smtp_url(given: str | None) -> str | None:
    with suppress(ValueError):
        url = urlsplit(given or "")
        if given is None or (url.scheme in ("smtp", "smtps") and url.hostname and url.port != 0):
            return given
    raise CannotStart(
        "BATTLESHIP_SMTP_URL must look like smtp://user:password@host:587, or smtps://."
    )


def _mail_from(given: str | None, public_url: str | None) -> str:
    if given is None:
        host = urlsplit(public_url or "").hostname or ""
        return f"Battleship <battleship@{host if re.fullmatch(_DOMAIN, host) else 'localhost'}>"
    if re.fullmatch(rf"[\w.+-]+@{_DOMAIN}|[\w ]+ <[\w.+-]+@{_DOMAIN}>", given, re.ASCII):
        return given
    raise CannotStart(
        f"BATTLESHIP_MAIL_FROM must look like Name <games@example.org>, not {given!r}."
    )


def _count(given: Mapping[str, str], name: str, default: int) -> int:
    value = given.get(name, str(default))
    if not (value.isascii() and value.isdigit() and len(value) <= 9 and int(value) > 0):
        raise CannotStart(f"{name} must be a whole number from 1 to 999999999, not {value!r}.")
    return int(value)
