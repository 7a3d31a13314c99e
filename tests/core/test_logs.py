import logging
import sys

import pytest

from battleship_app.core.logs import OneLine, RepeatLimit


def line(message, exc_info=None):
    return OneLine().format(logging.LogRecord("game", logging.ERROR, "", 0, message, (), exc_info))


def test_a_traceback_and_a_visitors_text_stay_on_one_line():
    try:
        raise ValueError("first\r\nERROR forged\u2028\x1b[2J")
    except ValueError:
        logged = line("Café", sys.exc_info())

    assert logged.isprintable()
    assert "game: Café\\nTraceback" in logged


@pytest.mark.parametrize(
    "message",
    [
        "cannot reach postgresql://ann:5ecre7@db/games",
        "cannot reach rediss://:5ecre7@cache",
        "cannot reach smtp://ann:top@5ecre7@mail",
        "host=db password=5ecre7 user=ann",
        "at https://example.org/reset-password/5ecre7_-x:1:2",
        "at /invite/" + "5ecre7" * 4,
        "cookie: battleship_guest=5ecre7; battleship_session=5ecre7",
        "duplicate key\nDETAIL:  Key (email_key)=(5ecre7@example.org) already exists.",
    ],
)
def test_secrets_are_left_out(message):
    assert "5ecre7" not in line(message)
    assert message[:3] in line(message)


def test_one_line_of_code_cannot_fill_the_log():
    limit = RepeatLimit()

    def passes(at, line=1):
        record = logging.makeLogRecord({"created": 1e9 + at, "lineno": line, "msg": "Again."})
        return limit.filter(record) and record.getMessage()

    logged = list(filter(None, (passes(second) for second in range(500))))

    assert len(logged) == RepeatLimit.MOST
    assert "left out" in logged[-1]
    assert passes(500, line=2) == passes(600) == "Again."
