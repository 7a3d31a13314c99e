import logging
import sys

import pytest

from battleship_app.logs import OneLine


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
