"""`battleship advise`: the computer's choice and the odds, as JSON Lines."""

import json
import os
import sys
from collections.abc import Iterator
from typing import BinaryIO

import click

LONGEST_LINE = 64 * 1024
INTERRUPTED = 130


@click.command()
def advise() -> None:
    """Tell where the computer would fire, and each cell's odds.

    Reads one JSON request a line from standard input, and answers each with one line:

    \b
      {"rules": "classic", "shots": [{"cell": "B4", "result": "miss"}]}
      {"cells": ["F6"], "odds": [[0.08, ...], ...], "exact": false}

    A result is miss, hit or sunk, and a sunk shot lists its ship's "cells". A request may
    also have "level", "touching", "hits", "count" and "seed", and "rules" may be "custom",
    with "size" and "fleet". One that is wrong gets {"error": ...}.
    """
    try:
        # Imported here, so that the other commands start without NumPy.
        from battleship_app.cli.advice_request import answer

        for line in _lines(sys.stdin.buffer):
            if line is None:
                reply = {"error": f"The line is longer than {LONGEST_LINE // 1024} KB."}
            else:
                reply = answer(line)
            if reply:
                print(json.dumps(reply), flush=True)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # The reader has all it wants. Python would complain as it flushed again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _lines(stream: BinaryIO) -> Iterator[bytes | None]:
    """Each line, or None for one that is too long. No more than the limit is ever held."""
    most = LONGEST_LINE + len(b"\r\n")
    while line := stream.readline(most):
        if len(line.removesuffix(b"\n").removesuffix(b"\r")) <= LONGEST_LINE:
            yield line
            continue
        yield None
        while line and not line.endswith(b"\n"):
            line = stream.readline(most)
