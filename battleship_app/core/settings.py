"""Every setting, read from the environment and checked in one place."""

import os
import re
import ssl
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import quote, urlsplit

import platformdirs

from battleship_app.core.database.url import choose_database, database_warnings, sqlite_file
from battleship_app.core.platforms import IMAGE, Platform, find_platform
from battleship_app.errors import CannotStart

PACKAGE = Path(__file__).resolve().parents[1]
CHECKOUT = PACKAGE.parent if (PACKAGE.parent / "rxconfig.py").is_file() else None

MOST_WORKERS = 64
PORT = 3000
LOOPBACK = "127.0.0.1, ::1"

_DOMAIN = r"[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*"


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: str = field(repr=False)
    workers: int
    trusted_proxies: tuple[str, ...]
    public_url: str | None
    network_url: str | None
    events_per_second: int
    sockets_per_minute: int
    new_games_per_minute: int
    computer_pause_ms: int
    smtp_url: str | None = field(repr=False)
    mail_from: str
    wrong_passwords: int
    forms_per_minute: int
    registrations_per_hour: int
    reset_mails_per_hour: int
    smtp_ca_file: Path | None
    new_games_per_day: int
    port: int
    registration_is_open: bool
    chat_is_on: bool
    pictures_are_on: bool
    platform: Platform | None
    warnings: tuple[str, ...]
    """For the host, at each start."""


@cache
def settings() -> Settings:
    return read_settings(os.environ)


def read_settings(environ: Mapping[str, str]) -> Settings:
    """Raises CannotStart, naming the variable at fault. A blank value counts as unset."""
    given = {name: value.strip() for name, value in environ.items() if value.strip()}
    data_dir = _data_dir(given.get("BATTLESHIP_DATA_DIR"))
    platform = _platform(given)
    database_url = choose_database(given, data_dir, platform)
    public_url = _public_url(given, platform)
    workers = _count(given, "BATTLESHIP_WORKERS", 1, MOST_WORKERS)
    return Settings(
        data_dir=data_dir,
        database_url=database_url,
        workers=1 if sqlite_file(database_url) else workers,
        trusted_proxies=_trusted_proxies(given.get("BATTLESHIP_TRUSTED_PROXIES", LOOPBACK)),
        public_url=public_url,
        network_url=_site(given, "BATTLESHIP_NETWORK_URL"),
        events_per_second=_count(given, "BATTLESHIP_EVENTS_PER_SECOND", 60),
        sockets_per_minute=_count(given, "BATTLESHIP_SOCKETS_PER_MINUTE", 1200),
        new_games_per_minute=_count(given, "BATTLESHIP_NEW_GAMES_PER_MINUTE", 60),
        new_games_per_day=_count(given, "BATTLESHIP_NEW_GAMES_PER_DAY", 20_000),
        computer_pause_ms=_count(given, "BATTLESHIP_COMPUTER_PAUSE_MS", 800),
        smtp_url=_smtp_url(given.get("BATTLESHIP_SMTP_URL")),
        smtp_ca_file=_smtp_ca_file(given.get("BATTLESHIP_SMTP_CA_FILE")),
        mail_from=_mail_from(given.get("BATTLESHIP_MAIL_FROM"), public_url),
        wrong_passwords=_count(given, "BATTLESHIP_WRONG_PASSWORDS", 10),
        forms_per_minute=_count(given, "BATTLESHIP_FORMS_PER_MINUTE", 600),
        registrations_per_hour=_count(given, "BATTLESHIP_REGISTRATIONS_PER_HOUR", 200),
        reset_mails_per_hour=_count(given, "BATTLESHIP_RESET_MAILS_PER_HOUR", 5),
        port=_port(given, platform),
        registration_is_open=_choice(given, "BATTLESHIP_REGISTRATION", "open", "closed") == "open",
        chat_is_on=_choice(given, "BATTLESHIP_CHAT", "on", "off") == "on",
        pictures_are_on=_choice(given, "BATTLESHIP_PICTURES", "on", "off") == "on",
        platform=platform,
        warnings=tuple(database_warnings(given, database_url, workers, platform)),
    )


def check_for_serving(chosen: Settings) -> None:
    """Prints the warnings. Raises CannotStart for what only a server would get wrong."""
    if chosen.smtp_url and not chosen.public_url:
        raise CannotStart(
            "BATTLESHIP_SMTP_URL needs BATTLESHIP_PUBLIC_URL too: set it to the address that "
            "players use, which is where mailed links will lead."
        )
    for warning in chosen.warnings:
        print(f"Warning: {warning}", file=sys.stderr)


def _data_dir(given: str | None) -> Path:
    if given:
        return Path(given).expanduser().resolve()
    # A dot folder, or Reflex would hot-reload on every write to the database.
    return CHECKOUT / ".data" if CHECKOUT else platformdirs.user_data_path("battleship", False)


def _platform(given: Mapping[str, str]) -> Platform | None:
    if "BATTLESHIP_PLATFORM_SETTINGS" not in given:
        return find_platform(given)
    if _choice(given, "BATTLESHIP_PLATFORM_SETTINGS", "off", "on") == "on":
        return find_platform(given) or IMAGE
    return None


def _trusted_proxies(given: str) -> tuple[str, ...]:
    try:
        names = given.replace(",", " ").split()
        return tuple(str(ip_network(name, strict=False)) for name in names)
    except ValueError as error:
        raise CannotStart(
            "BATTLESHIP_TRUSTED_PROXIES must list addresses or networks, "
            f"like 127.0.0.1, 10.0.0.0/8, not {given!r}."
        ) from error


def _public_url(given: Mapping[str, str], platform: Platform | None) -> str | None:
    if "BATTLESHIP_PUBLIC_URL" not in given and platform and (address := platform.address(given)):
        name = f"The site's address on {platform.name}"
        return _site({name: address}, name)
    return _site(given, "BATTLESHIP_PUBLIC_URL")


def _site(given: Mapping[str, str], name: str) -> str | None:
    if name not in given:
        return None
    try:
        url = urlsplit(given[name])
        has_host = url.scheme in ("http", "https") and url.hostname and url.port != 0
        if has_host and url.path in ("", "/") and not (url.query or url.fragment or url.username):
            return f"{url.scheme}://{url.netloc.lower()}"
    except ValueError:
        pass
    raise CannotStart(f"{name} must be an address like https://example.org, not {given[name]!r}.")


def _smtp_url(given: str | None) -> str | None:
    if given is None:
        return None
    _check_escapes("BATTLESHIP_SMTP_URL", given)
    with suppress(ValueError):
        url = urlsplit(given.encode().decode())  # an environment can hold bytes that are not text
        if url.scheme in ("smtp", "smtps") and url.hostname and url.port != 0:
            return given
    raise CannotStart(
        "BATTLESHIP_SMTP_URL must look like smtp://user:password@host:587, or smtps://."
    )


def _check_escapes(name: str, url: str) -> None:
    """Refuses a character that would end a password early, and leave the rest read as a host."""
    before_password_option = re.split(r"[?&]password=", url)[0]
    login = before_password_option.partition("://")[2].rpartition("@")[0]
    if found := re.search("#", url) or re.search(r"[/?\[\]]", login):
        raise CannotStart(
            f"{name} has a {found[0]} in its user or password: write it as {quote(found[0], '')}."
        )


def _smtp_ca_file(given: str | None) -> Path | None:
    if given is None:
        return None
    file = Path(given).expanduser().resolve()
    try:
        ssl.create_default_context(cafile=file)
    except OSError as error:
        cause = "has none" if isinstance(error, ssl.SSLError) else "cannot be read"
        raise CannotStart(
            f"BATTLESHIP_SMTP_CA_FILE must be a file of PEM certificates, and {file} {cause}."
        ) from error
    return file


def _mail_from(given: str | None, public_url: str | None) -> str:
    if given is None:
        host = urlsplit(public_url or "").hostname or ""
        return f"Battleship <battleship@{host if re.fullmatch(_DOMAIN, host) else 'localhost'}>"
    if re.fullmatch(rf"[\w.+-]+@{_DOMAIN}|[\w ]+ <[\w.+-]+@{_DOMAIN}>", given, re.ASCII):
        return given
    raise CannotStart(
        f"BATTLESHIP_MAIL_FROM must look like Name <games@example.org>, not {given!r}."
    )


def _count(given: Mapping[str, str], name: str, default: int, most: int = 999_999_999) -> int:
    value = given.get(name, str(default))
    if not (value.isascii() and value.isdigit() and len(value) <= 9 and 0 < int(value) <= most):
        raise CannotStart(f"{name} must be a whole number from 1 to {most}, not {value!r}.")
    return int(value)


def _port(given: Mapping[str, str], platform: Platform | None) -> int:
    # A platform sends its requests to PORT, whatever our own setting says.
    name = "PORT" if platform and "PORT" in given else "BATTLESHIP_PORT"
    value = given.get(name, str(platform.default_port if platform else PORT))
    if not (re.fullmatch("[0-9]{1,5}", value) and 0 < int(value) < 65536):
        raise CannotStart(f"{name} must be a number from 1 to 65535, not {value!r}.")
    return int(value)


def _choice(given: Mapping[str, str], name: str, default: str, other: str) -> str:
    if (value := given.get(name, default).lower()) not in (default, other):
        raise CannotStart(f"{name} must be {default} or {other}, not {given[name]!r}.")
    return value
