"""Every setting, read from the environment and checked in one place."""

import os
import re
import ssl
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import quote, urlsplit

import platformdirs

PACKAGE = Path(__file__).resolve().parent
CHECKOUT = PACKAGE.parent if (PACKAGE.parent / "rxconfig.py").is_file() else None

SQLITE = "sqlite:///"
MOST_WORKERS = 64
NEW_GAMES_PER_DAY = 20_000
PORT = 3000
MOST_PLATFORM_WORKERS = 2
"""By default. A hosting platform shows all its machine's cores, and grants little memory."""

# An @ or a / that is part of a password must be written as %40 or %2F.
_SERVER = r"://(?P<rest>([^@/%\s]|%[0-9a-f]{2})*@[^@\s]*|[^@\s]+)"
_DOMAIN = r"[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*"


class CannotStart(Exception):
    """A problem that the host must fix. The message is one line and names it."""


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: str = field(repr=False)
    redis_url: str | None = field(repr=False)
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
    smtp_ca_file: Path | None = None
    new_games_per_day: int = NEW_GAMES_PER_DAY
    port: int = PORT
    registration_is_open: bool = True
    chat_is_on: bool = True
    pictures_are_on: bool = True
    warnings: tuple[str, ...] = ()
    """For the host, at each start."""


@cache
def settings() -> Settings:
    return read_settings(os.environ)


def read_settings(environ: Mapping[str, str]) -> Settings:
    """Raises CannotStart, naming the variable at fault. A blank value counts as unset."""
    given = {name: value.strip() for name, value in environ.items() if value.strip()}
    data_dir = _data_dir(given.get("BATTLESHIP_DATA_DIR"))
    public_url = _site(given, "BATTLESHIP_PUBLIC_URL")
    in_image = _choice(given, "BATTLESHIP_PLATFORM_SETTINGS", "off", "on") == "on"
    database_name = _variable(given, "DATABASE_URL", in_image and not _own_file(data_dir).exists())
    redis_name = _variable(given, "REDIS_URL", in_image)
    database_url = _database_url(database_name, given.get(database_name), data_dir)
    redis_url = _redis_url(redis_name, given.get(redis_name))
    most_workers = MOST_PLATFORM_WORKERS if redis_name == "REDIS_URL" else MOST_WORKERS
    return Settings(
        data_dir=data_dir,
        database_url=database_url,
        redis_url=redis_url,
        workers=_workers(given, redis_url, most_workers),
        trusted_proxies=_trusted_proxies(given.get("BATTLESHIP_TRUSTED_PROXIES", "")),
        public_url=public_url,
        network_url=_site(given, "BATTLESHIP_NETWORK_URL"),
        events_per_second=_count(given, "BATTLESHIP_EVENTS_PER_SECOND", 60),
        sockets_per_minute=_count(given, "BATTLESHIP_SOCKETS_PER_MINUTE", 1200),
        new_games_per_minute=_count(given, "BATTLESHIP_NEW_GAMES_PER_MINUTE", 60),
        new_games_per_day=_count(given, "BATTLESHIP_NEW_GAMES_PER_DAY", NEW_GAMES_PER_DAY),
        computer_pause_ms=_count(given, "BATTLESHIP_COMPUTER_PAUSE_MS", 800),
        smtp_url=_smtp_url(given.get("BATTLESHIP_SMTP_URL")),
        smtp_ca_file=_smtp_ca_file(given.get("BATTLESHIP_SMTP_CA_FILE")),
        mail_from=_mail_from(given.get("BATTLESHIP_MAIL_FROM"), public_url),
        wrong_passwords=_count(given, "BATTLESHIP_WRONG_PASSWORDS", 10),
        forms_per_minute=_count(given, "BATTLESHIP_FORMS_PER_MINUTE", 600),
        registrations_per_hour=_count(given, "BATTLESHIP_REGISTRATIONS_PER_HOUR", 200),
        reset_mails_per_hour=_count(given, "BATTLESHIP_RESET_MAILS_PER_HOUR", 5),
        port=_port(given),
        registration_is_open=_choice(given, "BATTLESHIP_REGISTRATION", "open", "closed") == "open",
        chat_is_on=_choice(given, "BATTLESHIP_CHAT", "on", "off") == "on",
        pictures_are_on=_choice(given, "BATTLESHIP_PICTURES", "on", "off") == "on",
        warnings=tuple(_storage_warnings(given, given.get(database_name), data_dir, in_image)),
    )


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))  # a container may have only some of the machine's
    return os.cpu_count() or 1


def _data_dir(given: str | None) -> Path:
    if given:
        return Path(given).expanduser().resolve()
    # A dot folder, or Reflex would hot-reload on every write to the database.
    return CHECKOUT / ".data" if CHECKOUT else platformdirs.user_data_path("battleship", False)


def _own_file(data_dir: Path) -> Path:
    return data_dir / "battleship.sqlite3"


def _variable(given: Mapping[str, str], name: str, platform_counts: bool) -> str:
    """Which to read: ours, or the one without our prefix that hosting platforms set."""
    ours = f"BATTLESHIP_{name}"
    return name if platform_counts and name in given and ours not in given else ours


def _storage_warnings(
    given: Mapping[str, str], url_in_use: str | None, data_dir: Path, in_image: bool
) -> Iterator[str]:
    if given.get("DATABASE_URL") not in (None, url_in_use):
        if url_in_use:
            yield "DATABASE_URL is not used, because BATTLESHIP_DATABASE_URL is set."
        elif _own_file(data_dir).exists():
            yield (
                f"DATABASE_URL is not used, and the games stay in {_own_file(data_dir)}. To move "
                "them, run `battleship copy-database`, and then set BATTLESHIP_DATABASE_URL."
            )
        else:
            yield (
                "DATABASE_URL is not used, so a deploy that empties the data folder loses every "
                "game. Set BATTLESHIP_DATABASE_URL to the same value."
            )
    if in_image and not (
        url_in_use or any(map(os.path.ismount, [data_dir, *data_dir.parents[:-1]]))
    ):
        yield (
            f"No volume is mounted at {data_dir}, so every game is lost with this container. "
            "Mount one, or set DATABASE_URL."
        )


def _database_url(name: str, given: str | None, data_dir: Path) -> str:
    return f"{SQLITE}{_own_file(data_dir)}" if given is None else checked_database_url(name, given)


def checked_database_url(name: str, given: str) -> str:
    """Raises CannotStart, which calls the URL by `name`."""
    if server := re.fullmatch(rf"postgres(ql)?(\+\w+)?{_SERVER}", given, re.IGNORECASE):
        return f"postgresql://{server['rest']}"
    path = given.removeprefix(SQLITE)
    if path in (given, "", ":memory:"):
        # The value is not repeated: a database URL may hold a password.
        raise CannotStart(
            f"{name} must look like sqlite:///games.sqlite3 or "
            "postgresql://user:password@host/name, with any @, / or % in the password escaped."
        )
    return f"{SQLITE}{Path(path).expanduser().resolve()}"


def _redis_url(name: str, given: str | None) -> str | None:
    if given is None:
        return None
    _check_escapes(name, given)
    from redis import RedisError  # slow to import, and most starts need none
    from redis.asyncio import ConnectionPool

    with suppress(ValueError, TypeError, RedisError):
        if server := re.fullmatch(rf"(rediss?|unix){_SERVER}", given, re.IGNORECASE):
            url = f"{server[1].lower()}://{server['rest']}"
            ConnectionPool.from_url(url).make_connection()  # checks it, and connects nowhere
            return url
    raise CannotStart(
        f"{name} must look like redis://:password@host:6379/0, or rediss://, "
        "with any @, / or % in the password escaped."
    )


def _workers(given: Mapping[str, str], redis_url: str | None, most_by_default: int) -> int:
    default = min(usable_cores(), most_by_default) if redis_url else 1
    workers = _count(given, "BATTLESHIP_WORKERS", default)
    if workers > MOST_WORKERS:
        raise CannotStart(f"BATTLESHIP_WORKERS can be at most {MOST_WORKERS}, not {workers}.")
    if workers > 1 and not redis_url:
        raise CannotStart("BATTLESHIP_WORKERS above 1 needs BATTLESHIP_REDIS_URL too.")
    return workers


def _trusted_proxies(given: str) -> tuple[str, ...]:
    try:
        names = given.replace(",", " ").split()
        return tuple(str(ip_network(name, strict=False)) for name in names)
    except ValueError as error:
        raise CannotStart(
            "BATTLESHIP_TRUSTED_PROXIES must list addresses or networks, "
            f"like 127.0.0.1, 10.0.0.0/8, not {given!r}."
        ) from error


def _site(given: Mapping[str, str], name: str) -> str | None:
    if name not in given:
        return None
    try:
        url = urlsplit(given[name])
        sound = url.scheme in ("http", "https") and url.hostname and url.port != 0
        if sound and url.path in ("", "/") and not (url.query or url.fragment or url.username):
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


def _count(given: Mapping[str, str], name: str, default: int) -> int:
    value = given.get(name, str(default))
    if not (value.isascii() and value.isdigit() and len(value) <= 9 and int(value) > 0):
        raise CannotStart(f"{name} must be a whole number from 1 to 999999999, not {value!r}.")
    return int(value)


def _port(given: Mapping[str, str]) -> int:
    value = given.get("BATTLESHIP_PORT", str(PORT))
    if not (re.fullmatch("[0-9]{1,5}", value) and 0 < int(value) < 65536):
        raise CannotStart(f"BATTLESHIP_PORT must be a number from 1 to 65535, not {value!r}.")
    return int(value)


def _choice(given: Mapping[str, str], name: str, default: str, other: str) -> str:
    if (value := given.get(name, default).lower()) not in (default, other):
        raise CannotStart(f"{name} must be {default} or {other}, not {given[name]!r}.")
    return value
