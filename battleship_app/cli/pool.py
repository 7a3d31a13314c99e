"""Playing an arena's games on every core, with a progress bar."""

import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from multiprocessing import get_context
from typing import TypeVar

import click

from battleship_app.capacity import usable_cores
from battleship_app.lifetime import end_with_parent

Score = TypeVar("Score")


def play_all(
    rows: Mapping[str, Callable[[int], Score]], games: int, workers: int | None
) -> Iterator[list[Score]]:
    """For each row, by its label: the scores of the games numbered from 0."""
    # Ctrl-C reaches every process in the terminal. The workers inherit this handler and ignore
    # it, so they print nothing even while starting, and leaving the pool ends them.
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    with get_context("spawn").Pool(min(workers or usable_cores(), games), end_with_parent) as pool:
        signal.signal(signal.SIGINT, on_interrupt)
        for label, play in rows.items():
            playing = pool.imap(play, range(games))
            with click.progressbar(playing, games, label=label, file=sys.stderr) as scores:
                played = list(scores)
            yield played
