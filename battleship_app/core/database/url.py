"""Chooses the database, from the settings, the platform and what the data folder remembers."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import psutil

from battleship_app.core.platforms import Platform
from battleship_app.errors import CannotStart

SQLITE = "sqlite:///"
OWN_DATABASE = "battleship.sqlite3"
"""The default, in the data folder."""
DATABASE_RECORD, ADDRESS_RECORD = "database.txt", "address.txt"
"""Files in which the data folder remembers its database, and where its server was last found."""

# An @ or a / that is part of a password must be written as %40 or %2F.
_SERVER = r"://(?P<rest>([^@/%\s]|%[0-9a-f]{2})*@[^@\s]*|[^@\s]+)"


def sqlite_file(url: str) -> Path | None:
    """None for PostgreSQL."""
    return Path(url.removeprefix(SQLITE)) if url.startswith(SQLITE) else None


def remembered(data_dir: Path, record: str) -> str | None:
    """What a record in the data folder says, if there is one. Raises CannotStart."""
    if not _has_data(file := data_dir / record):
        return None
    try:
        return file.read_text(encoding="utf-8", errors="replace").strip() or None
    except OSError as error:
        raise CannotStart(f"{file} cannot be read: {error.strerror}.") from error


def choose_database(given: Mapping[str, str], data_dir: Path, platform: Platform | None) -> str:
    """The database's URL. Raises CannotStart.

    Unless the host names a database, this refuses one that lacks the site's games, and one that
    the next deploy would delete.
    """
    if "BATTLESHIP_DATABASE_URL" in given:
        return checked_database_url("BATTLESHIP_DATABASE_URL", given["BATTLESHIP_DATABASE_URL"])
    own = data_dir / OWN_DATABASE
    last = remembered(data_dir, DATABASE_RECORD)
    if not (last or _has_data(own)) and any(data_dir.glob("postgresql.servers")):
        last = "PostgreSQL"  # an older release wrote no record, but left its lock files
    has_moved = last not in (None, OWN_DATABASE)
    if _has_data(own) and not has_moved:
        return f"{SQLITE}{own}"

    override = f"set BATTLESHIP_DATABASE_URL={SQLITE}{own}"
    url = f"{SQLITE}{own}"
    if platform and "DATABASE_URL" in given:
        url = checked_database_url("DATABASE_URL", given["DATABASE_URL"])
    file = sqlite_file(url)
    # A platform may give its PostgreSQL a new address, so any PostgreSQL counts as the same.
    is_same = last == str(file) if file else (last or "").startswith("PostgreSQL")
    if has_moved and not is_same:
        raise CannotStart(
            f"This site's games are in {last}: name that in BATTLESHIP_DATABASE_URL. "
            f"To go on without them, {override}."
        )
    if platform and file and not (_has_data(file) or _is_on_a_volume(file, given, platform)):
        volume = f", or mount a volume at {file.parent}" if platform.has_volumes else ""
        raise CannotStart(
            f"The next deploy would lose every game: set DATABASE_URL to a PostgreSQL "
            f"database{volume}. To start anyway, {override}."
        )
    if not platform and _looks_hosted(given):
        raise CannotStart(
            "PORT and DATABASE_URL are set, as on a hosting platform, where a deploy may lose "
            "every game: to use both variables, set BATTLESHIP_PLATFORM_SETTINGS=on. "
            f"To keep the games on this machine, {override}."
        )
    return url


def database_warnings(
    given: Mapping[str, str], database_url: str, workers: int, platform: Platform | None
) -> Iterator[str]:
    if (file := sqlite_file(database_url)) is None:
        return
    if workers > 1:
        yield f"BATTLESHIP_WORKERS is {workers}, but SQLite has one worker. More need PostgreSQL."
    if "BATTLESHIP_DATABASE_URL" in given or not (platform or _looks_hosted(given)):
        return
    if not given.get("DATABASE_URL", SQLITE).startswith(SQLITE):
        yield (
            f"DATABASE_URL is not used, and the games stay in {file}. "
            "To move them, run `battleship copy-database`."
        )
    if platform and not _is_on_a_volume(file, given, platform):
        yield f"No volume holds {file}, so the next deploy will lose every game. Back them up."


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


def _has_data(file: Path) -> bool:
    with suppress(OSError):  # a folder that cannot be entered is refused later, with advice
        return file.stat().st_size > 0
    return False


def _looks_hosted(given: Mapping[str, str]) -> bool:
    return "PORT" in given and "DATABASE_URL" in given


def _is_on_a_volume(file: Path, given: Mapping[str, str], platform: Platform) -> bool:
    named = given.get(platform.volume_variable)
    if named and file.is_relative_to(Path(named).resolve()):
        return True
    mount = next(filter(os.path.ismount, file.parents[:-1]), None)
    return platform.has_volumes and mount is not None and not _is_in_memory(mount)


def _is_in_memory(mount: Path) -> bool:
    kinds = {each.mountpoint: each.fstype for each in psutil.disk_partitions(all=True)}
    return kinds.get(str(mount)) in ("tmpfs", "ramfs")
