"""The server's log: one line an event, and no secrets."""

import logging
import re
import time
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


LOGGING: dict[str, Any] = {
    "formatters": {"line": {"()": OneLine}},
    "handlers": {"lines": {"class": "logging.StreamHandler", "formatter": "line"}},
    "loggers": {"battleship_app": {"level": "INFO"}, "_granian": {}},
    "root": {"handlers": ["lines"], "level": "WARNING"},
}
"""For `logging.config.dictConfig`, which Granian calls in each of its processes."""
