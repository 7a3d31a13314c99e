"""The server's log: one line an event, and no secrets."""

import logging
import re
import time
from collections import Counter
from typing import Any

_SECRETS = re.compile(
    r"""(?x)
    (?<=://)[^/\s]*(?=@)                     # a user and password in a URL
    | (?<=password=)[^&\s]+
    | (?<=/reset-password/)[\w-]+
    | (?<=/invite/)\w{24}
    | (?<=battleship_guest=)[\w-]+
    | (?<=battleship_session=)[\w-]+
    | (?<=DETAIL:\ \ ).*                     # where PostgreSQL quotes a row
    """
)
_LONGEST_LINE = 8_000


class OneLine(logging.Formatter):
    """Escapes line ends, so a traceback is one line and a visitor's text cannot forge another."""

    converter = time.gmtime

    def __init__(self) -> None:
        layout = "{asctime} {levelname} [{process}] {name}: {message}"
        super().__init__(layout, "%Y-%m-%dT%H:%M:%SZ", "{")

    def format(self, record: logging.LogRecord) -> str:
        text = _SECRETS.sub("…", super().format(record))
        line = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
        half = _LONGEST_LINE // 2
        return line if len(line) <= _LONGEST_LINE else f"{line[:half]} … {line[-half:]}"


class RepeatLimit(logging.Filter):
    """Lets each line of code log only so often, since a client can make some run at will."""

    MOST = 100
    SECONDS = 600

    def __init__(self) -> None:
        super().__init__()
        self._counts: Counter[tuple[str, int]] = Counter()
        self._since = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if record.created - self._since >= self.SECONDS:
            self._counts.clear()
            self._since = record.created
        source = record.pathname, record.lineno
        self._counts[source] += 1
        if self._counts[source] == self.MOST:
            record.msg = f"{record.msg} (More like this are left out for up to 10 minutes.)"
        return self._counts[source] <= self.MOST


LOGGING: dict[str, Any] = {
    "formatters": {"line": {"()": OneLine}},
    "filters": {"repeats": {"()": RepeatLimit}},
    "handlers": {
        "lines": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["repeats"]}
    },
    "loggers": {"battleship_app": {"level": "INFO"}, "_granian": {}},
    "root": {"handlers": ["lines"], "level": "WARNING"},
}
"""For `logging.config.dictConfig`, which Granian calls in each of its processes."""
